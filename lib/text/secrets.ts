// What secrets look like. The bounds on repetitions keep a long text without secrets cheap.
// In every pattern but KNOWN_TOKEN, group 1 is the label that leads up to the secret, and the rest is the secret.

const TOKEN_FORMS = [
  // A private key in PEM form. Without its last line, it runs to the end of the text.
  "-----BEGIN [A-Z ]{0,30}PRIVATE KEY[^]*?(?:-----END [A-Z ]{0,40}-----|$)",
  // Anthropic, OpenAI projects, Stripe, OpenRouter.
  String.raw`\b(?:sk|pk|rk)[-_](?:ant|proj|live|test|or)[-_][\w-]{8,}`,
  // Other `sk-` keys. A digit or a capital tells them from a long name with dashes.
  String.raw`\bsk-(?=[\w-]{0,60}[\dA-Z])[\w-]{20,}`,
  // GitHub, GitLab, Slack, Google OAuth, Stripe webhooks, PyPI, DigitalOcean.
  String.raw`\b(?:gh[pousr]_|github_pat_|glpat-|xox[a-z]-|xapp-|ya29\.|whsec_|pypi-Ag|dop_v1_)[\w.-]{10,}`,
  // npm, Hugging Face, Groq.
  String.raw`\b(?:npm_|hf_|gsk_)[a-zA-Z\d]{30,}`,
  // The id of an AWS access key.
  String.raw`\b(?:AKIA|ASIA)[A-Z\d]{16}\b`,
  // A Google API key.
  String.raw`\bAIza[\w-]{30,}`,
  // SendGrid.
  String.raw`\bSG\.[\w-]{16,80}\.[\w-]{16,}`,
  // A JSON Web Token: header, payload and signature.
  String.raw`\beyJ[\w-]{8,2000}\.[\w-]{8,8000}\.[\w-]*`,
  // A Telegram bot.
  String.raw`\d{8,10}:AA[\w-]{30,}`,
  // A Slack webhook.
  String.raw`hooks\.slack\.com/services/[\w/]+`,
];

/** A key or token that can be recognised by its form alone. */
export const KNOWN_TOKEN = new RegExp(TOKEN_FORMS.join("|"), "g");

/** `://user:password@host`. Digits before a slash are a port, as in `://host:8080/@name`. */
const URL_PASSWORD = /(:\/\/[^\s/:@]{0,200}:)(?!\d+\/)\S{1,300}(?=@)/g;

/** `://token@host`. The length tells it from a user's name. */
const URL_TOKEN = /(:\/\/)[\w-]{20,300}(?=@)/g;

/** Secrets before the host of a URL. */
export const SECRETS_IN_URL = [URL_PASSWORD, URL_TOKEN];

const SECRET_NAMES = [
  "pass(?:word|wd|wort)",
  "kennwort",
  "пароль",
  "密[码碼]|パスワード|비밀번호",
  String.raw`secret(?:_\w{1,20})?`,
  "token",
  "_pass",
  String.raw`\bpwd`,
  "(?:api|access|private|secret|account)[ _-]?key",
];
const SECRET_NAME = `(?:${SECRET_NAMES.join("|")})`;

/**
 * What stands between a name and its value, in code or in Markdown: `"name": `, `**name**: `, `**name:** `. The colon,
 * equals sign and blanks may be the full-width forms of East Asian text.
 */
const CLOSING_MARKS = "[\"'*`]{0,2}";
const BLANKS = String.raw`[ \t\u3000]{0,5}`;
const ASSIGNMENT = String.raw`${CLOSING_MARKS}${BLANKS}[:=：＝](?:\*\*)?${BLANKS}`;

const QUOTED_VALUE = String.raw`"[^"\n]{4,300}"|'[^'\n]{4,300}'`;
const BARE_VALUE = String.raw`[^\s"']{6,}`;
const VALUE = `(?:${QUOTED_VALUE}|${BARE_VALUE})`;

/** `STRIPE_KEY=`. A lower-case name, such as `sort_key`, seldom holds a secret. */
const KEY_VARIABLE = `[A-Z]_KEY${ASSIGNMENT}`;
const QUERY_PARAMETER = "[?&](?:key|sig|auth)=";

/** Values that are assigned to a name which suggests a secret. */
export const ASSIGNED_SECRETS = [
  new RegExp(`(${SECRET_NAME}${ASSIGNMENT})${VALUE}`, "gi"),
  new RegExp(`(${KEY_VARIABLE}|${QUERY_PARAMETER})${VALUE}`, "g"),
];

/** The credentials of an HTTP `Authorization` header. */
const AUTHORIZATION_SCHEME = "(?:bearer|authorization: (?:basic|token)) ";
const CREDENTIALS = String.raw`(?=[\w.~+/-]{0,40}[\dA-Z=])[\w.~+/=-]{12,}`;
const AUTHORIZATION = new RegExp(`(${AUTHORIZATION_SCHEME})${CREDENTIALS}`, "gi");

/** `curl -u user:password`. Digits alone are a group's id, as in `docker run -u 1000:1000 image`. */
const USER_OPTION = /(\s(?:-u|--user) ["']?[^\s:]{1,100}:)(?!\d+\s)\S+/g;

/** A passphrase may hold blanks, so it takes the rest of its line. */
const PASSPHRASE = new RegExp(`(passphrase${ASSIGNMENT}).+`, "gi");

/** "The password is hunter22". A digit tells the value from the next word of a sentence. */
const VERB = "(?:is |ist |lautet )";
const WORD_WITH_DIGIT = String.raw`(?=\S{0,40}\d)\S{6,}`;
const NAMED_IN_SENTENCE = new RegExp(`(${SECRET_NAME} ${VERB}?)${WORD_WITH_DIGIT}`, "gi");

/** Secrets in sentences and command lines. These patterns are reliable enough for `redact`, but not for `hasSecret`. */
export const SECRETS_IN_PROSE = [AUTHORIZATION, USER_OPTION, PASSPHRASE, NAMED_IN_SENTENCE];

/** A random-looking value has ten or more key characters, including a digit and a letter. Placeholders seldom do. */
const HAS_DIGIT = String.raw`(?=.*\d)`;
const HAS_LETTER = "(?=.*[a-z])";
const KEY_CHARACTERS = String.raw`[\w+/=!@#%&*-]{10,}`;
const RANDOM_VALUE = new RegExp(`^["']?${HAS_DIGIT}${HAS_LETTER}${KEY_CHARACTERS}["']?$`, "i");

/** Whether a text holds a known kind of token, a password in a URL, or a random-looking value under a secret's name. */
export function hasSecret(text: string): boolean {
  // Unlike test(), search() does not change `lastIndex` of these shared global patterns.
  if (text.search(KNOWN_TOKEN) >= 0) return true;
  if (SECRETS_IN_URL.some((pattern) => text.search(pattern) >= 0)) return true;
  return ASSIGNED_SECRETS.some((pattern) => assignsRandomValue(text, pattern));
}

function assignsRandomValue(text: string, pattern: RegExp): boolean {
  for (const [assignment, label] of text.matchAll(pattern)) {
    const value = assignment.slice(label.length);
    if (RANDOM_VALUE.test(value)) return true;
  }
  return false;
}
