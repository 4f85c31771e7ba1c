// Removes secrets and `<private>` parts from a text.

import { ASSIGNED_SECRETS, KNOWN_TOKEN, SECRETS_IN_PROSE, SECRETS_IN_URL } from "./secrets.ts";

const LABELLED_SECRETS = [...SECRETS_IN_URL, ...ASSIGNED_SECRETS, ...SECRETS_IN_PROSE];

/** Labels that are also ordinary words, as in "The secret: patience" and "bearer responsibilities". */
const ORDINARY_LABEL = /(?:\bthe secret:|(?:^|[\w.,;!?]\s)bearer) $/i;
const ORDINARY_WORD = /^[A-Z]?[a-z]{1,19}[.,;!?]?$/;
const LONGEST_LEAD = 20;

/** Replaces `<private>` parts with `[private]`, and keys, tokens and passwords with `[secret]`. */
export function redact(text: string): string {
  let redacted = withoutPrivateParts(text).replace(KNOWN_TOKEN, "[secret]");
  for (const pattern of LABELLED_SECRETS) redacted = redacted.replace(pattern, redactValue);
  return redacted;
}

/** Replaces the value after a label with `[secret]`, unless label and value read as an ordinary sentence. */
function redactValue(match: string, label: string, at: number, text: string): string {
  const lead = text.slice(Math.max(0, at - LONGEST_LEAD), at);
  const isOrdinary = ORDINARY_LABEL.test(lead + label) && ORDINARY_WORD.test(match.slice(label.length));
  return isOrdinary ? match : `${label}[secret]`;
}

/** A `<private>` that ends a code span only mentions the tag, and opens nothing. */
const NOT_CLOSING_CODE = "(?!`(?:\\W|$))";
const OPENING_TAG = String.raw`<private\s*>${NOT_CLOSING_CODE}`;
const CLOSING_TAG = String.raw`</private\s*>`;
const PRIVATE_TAG = new RegExp(`(${CLOSING_TAG}|${OPENING_TAG})`, "i");

/** Text after `<private>` that shows it is only mentioned: "tag", "to hide", "work?" or punctuation. */
const AFTER_MENTION = /^(?:[ -]tags?\b| to hide\b| (?:work|do|mean)\?|["'“”?,.]{1,2}(?:\s|$))/i;

/**
 * Replaces each outermost pair of tags, with its content, by `[private]`. An unclosed tag hides the rest of the text,
 * unless the sentence only mentions the tag. A closing tag without an opening tag is dropped.
 */
function withoutPrivateParts(text: string): string {
  // The pattern is one capture group, so the parts alternate between text and tags.
  const parts = text.split(PRIVATE_TAG);
  const closed = closedTags(parts);
  let result = "";
  let depth = 0;

  for (const [index, part] of parts.entries()) {
    const isText = index % 2 === 0 || (isOpening(part) && !closed.has(index) && AFTER_MENTION.test(parts[index + 1]));
    if (isText) {
      if (depth === 0) result += part;
    } else if (isOpening(part)) {
      if (depth === 0) result += "[private]";
      depth++;
    } else {
      depth = Math.max(0, depth - 1);
    }
  }
  return result;
}

function isOpening(tag: string): boolean {
  return !tag.startsWith("</");
}

/** The indexes in `parts` of the opening tags that are closed later. */
function closedTags(parts: string[]): Set<number | undefined> {
  const open: number[] = [];
  const closed = new Set<number | undefined>();
  for (let index = 1; index < parts.length; index += 2) {
    if (isOpening(parts[index])) open.push(index);
    else closed.add(open.pop());
  }
  return closed;
}
