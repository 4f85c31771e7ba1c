const TOKEN = new RegExp(
  [
    "-----BEGIN [A-Z ]{0,30}PRIVATE KEY[^]*?(?:-----END [A-Z ]{0,40}-----|$)",
    String.raw`\b(?:sk|pk|rk)[-_](?:ant|proj|live|test|or)[-_][\w-]{8,}`,
    String.raw`\bsk-(?=[\w-]{0,60}[\dA-Z])[\w-]{20,}`,
    String.raw`\b(?:gh[pousr]_|github_pat_|glpat-|xox[a-z]-|xapp-|ya29\.|whsec_|pypi-Ag|dop_v1_)[\w.-]{10,}`,
    String.raw`\b(?:npm_|hf_|gsk_)[a-zA-Z\d]{30,}`,
    String.raw`\b(?:AKIA|ASIA)[A-Z\d]{16}\b`,
    String.raw`\bAIza[\w-]{30,}`,
    String.raw`\bSG\.[\w-]{16,80}\.[\w-]{16,}`,
    String.raw`\beyJ[\w-]{8,2000}\.[\w-]{8,8000}\.[\w-]*`,
    String.raw`\d{8,10}:AA[\w-]{30,}`,
    String.raw`hooks\.slack\.com/services/[\w/]+`,
  ].join("|"),
  "g",
);
const NAME = String
  .raw`(?:pass(?:word|wd|wort)|kennwort|пароль|secret(?:_\w{1,20})?|token|_pass|\bpwd|(?:api|access|private|secret|account)[ _-]?key)`;
/** What stands between a name and its value, in code or in Markdown. */
const IS = String.raw`["'*\x60]{0,2}[ \t]{0,5}[:=](?:\*\*)?[ \t]{0,5}`;
const VALUE = String.raw`(?:"[^"\n]{4,300}"|'[^'\n]{4,300}'|[^\s"']{6,})`;
// Each keeps its first group, and drops the secret after it.
const IN_URL = [/(:\/\/[^\s/:@]{0,200}:)(?!\d+\/)\S{1,300}(?=@)/g, /(:\/\/)[\w-]{20,300}(?=@)/g];
const ASSIGNED = [
  new RegExp(`(${NAME}${IS})${VALUE}`, "gi"),
  new RegExp(String.raw`([A-Z]_KEY${IS}|[?&](?:key|sig|auth)=)${VALUE}`, "g"),
];
const IN_PROSE = [
  /((?:bearer|authorization: (?:basic|token)) )(?=[\w.~+/-]{0,40}[\dA-Z=])[\w.~+/=-]{12,}/gi,
  /(\s(?:-u|--user) ["']?[^\s:]{1,100}:)(?!\d+\s)\S+/g,
  new RegExp(`(passphrase${IS}).+`, "gi"),
  new RegExp(String.raw`(${NAME} (?:is |ist |lautet )?)(?=\S{0,40}\d)\S{6,}`, "gi"),
];

/** Whether a text holds a token of a known form, a password in a URL, or a random-looking value under a secret's name. */
export function hasSecret(text: string): boolean {
  const looksRandom = ([whole, label]: string[]) =>
    /^["']?(?=.*\d)(?=.*[a-z])[\w+/=!@#%&*-]{10,}["']?$/i.test(whole.slice(label.length));
  return [TOKEN, ...IN_URL].some((pattern) => text.search(pattern) >= 0) ||
    ASSIGNED.some((pattern) => [...text.matchAll(pattern)].some(looksRandom));
}

/** A text without its `<private>` parts, keys, tokens and passwords. An unclosed tag runs to the end. */
export function redact(text: string): string {
  let depth = 0;
  const open = text.split(/(<\/private\s*>|<private\s*>(?!`(?:\W|$)))/i).map((part, index) => {
    if (index % 2 === 0) return depth === 0 ? part : "";
    depth = part[1] === "/" ? Math.max(0, depth - 1) : depth + 1;
    return depth === 1 && part[1] !== "/" ? "[private]" : "";
  }).join("");
  return [...IN_URL, ...ASSIGNED, ...IN_PROSE].reduce(
    (rest, pattern) => rest.replace(pattern, "$1[secret]"),
    open.replace(TOKEN, "[secret]"),
  );
}
