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
    String.raw`hooks\.slack\.com/services/[\w/]+`,
  ].join("|"),
  "g",
);
const NAME =
  "(?:pass(?:word|wd|wort|phrase)|kennwort|пароль|secret|token|(?:api|access|private|secret|account)[ _-]?key)";
/** Each keeps its first group, and drops the secret after it. */
const LABELLED = [
  /(:\/\/[^\s/:@]{0,200}:)[^\s/]{1,300}(?=@)/g,
  /((?:bearer|authorization: (?:basic|token)) )(?=[\w.~+/-]{0,40}[\dA-Z=])[\w.~+/=-]{12,}/gi,
  new RegExp(
    String.raw`(${NAME}["']?[ \t]{0,5}[:=][ \t]{0,5})(?:"[^"\n]{4,300}"|'[^'\n]{4,300}'|[^\s"',;&]{6,})`,
    "gi",
  ),
  new RegExp(String.raw`(${NAME} (?:is |ist |lautet )?)(?=\S{0,40}\d)\S{6,}`, "gi"),
];

/** Whether a text holds a key or token of a well-known form. */
export function hasToken(text: string): boolean {
  return text.search(TOKEN) >= 0;
}

/** A text without its `<private>` parts, keys, tokens and passwords. An unclosed `<private>` runs to the end. */
export function redact(text: string): string {
  let depth = 0;
  const open = text.split(/(<\/?private\s*>)/i).map((part, index) => {
    if (index % 2 === 0) return depth === 0 ? part : "";
    depth = part[1] === "/" ? Math.max(0, depth - 1) : depth + 1;
    return depth === 1 && part[1] !== "/" ? "[private]" : "";
  }).join("");
  return LABELLED.reduce((rest, pattern) => rest.replace(pattern, "$1[secret]"), open.replace(TOKEN, "[secret]"));
}
