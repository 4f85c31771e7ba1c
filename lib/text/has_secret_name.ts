const SECRET_NAMES = [
  /^\.env(?!\.(?:example|sample))/i,
  /^\.(?:netrc|npmrc)$/i,
  /^id_(?:rsa|ed25519|ecdsa)$/i,
  // `credentials.json`, `.secrets`, `token.txt`: with any extension but `.md`.
  /^\.?(?:credentials|secrets?|tokens?)(?:\.(?!md$)\w+)?$/i,
  /\.(?:pem|key|p12|pfx|kdbx|env)$/i,
];

/** Whether a file's name says that it holds keys or passwords. */
export function hasSecretName(path: string): boolean {
  const name = path.slice(path.lastIndexOf("/") + 1);
  return SECRET_NAMES.some((pattern) => pattern.test(name));
}
