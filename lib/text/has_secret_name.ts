const SECRET_NAMES = [
  /^\.env(?!\.(?:example|sample))/i,
  /^\.(?:netrc|npmrc)$/i,
  /^id_(?:rsa|ed25519|ecdsa)$/i,
  // With any extension but that of a note.
  /^\.?(?:credentials|secrets?|tokens?)(?:\.(?!md$)\w+)?$/i,
  /\.(?:pem|key|p12|pfx|kdbx|env)$/i,
];

/** Whether a file's name says that it holds keys or passwords. */
export function hasSecretName(path: string): boolean {
  const name = path.slice(path.lastIndexOf("/") + 1);
  return SECRET_NAMES.some((pattern) => pattern.test(name));
}
