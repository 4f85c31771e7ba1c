import { ASSIGNED_SECRETS, KNOWN_TOKEN, SECRETS_IN_URL } from "./secret_patterns.ts";

/** Ten or more characters such as keys have, with a digit and a letter among them. A placeholder is seldom so. */
const HAS_DIGIT = String.raw`(?=.*\d)`;
const HAS_LETTER = "(?=.*[a-z])";
const KEY_CHARACTERS = String.raw`[\w+/=!@#%&*-]{10,}`;
const RANDOM_VALUE = new RegExp(`^["']?${HAS_DIGIT}${HAS_LETTER}${KEY_CHARACTERS}["']?$`, "i");

/** Whether a text holds a known kind of token, a password in a URL, or a random-looking value under a secret's name. */
export function hasSecret(text: string): boolean {
  // Unlike test(), search() leaves no position behind in these shared global patterns.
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
