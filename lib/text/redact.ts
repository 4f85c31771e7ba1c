import { ASSIGNED_SECRETS, KNOWN_TOKEN, SECRETS_IN_PROSE, SECRETS_IN_URL } from "./secret_patterns.ts";

/** Before the backtick that closes a code span, `<private>` is a mention of the tag and opens nothing. */
const NOT_CLOSING_CODE = "(?!`(?:\\W|$))";
const OPENING_TAG = String.raw`<private\s*>${NOT_CLOSING_CODE}`;
const CLOSING_TAG = String.raw`</private\s*>`;
const PRIVATE_TAG = new RegExp(`(${CLOSING_TAG}|${OPENING_TAG})`, "i");

const LABELLED_SECRETS = [...SECRETS_IN_URL, ...ASSIGNED_SECRETS, ...SECRETS_IN_PROSE];

/** A text without its `<private>` parts, keys, tokens and passwords. An unclosed tag runs to the end. */
export function redact(text: string): string {
  let redacted = withoutPrivateParts(text).replace(KNOWN_TOKEN, "[secret]");
  for (const pattern of LABELLED_SECRETS) redacted = redacted.replace(pattern, "$1[secret]");
  return redacted;
}

/** Puts `[private]` in place of each outermost pair of tags. A closing tag without an opening one is dropped. */
function withoutPrivateParts(text: string): string {
  let result = "";
  let depth = 0;

  // The pattern is one group, so the parts are text and tags in turns.
  for (const [index, part] of text.split(PRIVATE_TAG).entries()) {
    const isTag = index % 2 === 1;
    if (!isTag) {
      if (depth === 0) result += part;
    } else if (part.startsWith("</")) {
      depth = Math.max(0, depth - 1);
    } else {
      if (depth === 0) result += "[private]";
      depth++;
    }
  }
  return result;
}
