import { ASSIGNED_SECRETS, KNOWN_TOKEN, SECRETS_IN_PROSE, SECRETS_IN_URL } from "./secret_patterns.ts";
import { withoutPrivateParts } from "./without_private_parts.ts";

const LABELLED_SECRETS = [...SECRETS_IN_URL, ...ASSIGNED_SECRETS, ...SECRETS_IN_PROSE];

/** Labels that are also ordinary words, as in "The secret: patience" and "bearer responsibilities". */
const ORDINARY_LABEL = /(?:\bthe secret:|(?:^|[\w.,;!?]\s)bearer) $/i;
const ORDINARY_WORD = /^[A-Z]?[a-z]{1,19}[.,;!?]?$/;
const LONGEST_LEAD = 20;

/** A text without its `<private>` parts, keys, tokens and passwords. */
export function redact(text: string): string {
  let redacted = withoutPrivateParts(text).replace(KNOWN_TOKEN, "[secret]");
  for (const pattern of LABELLED_SECRETS) redacted = redacted.replace(pattern, withoutValue);
  return redacted;
}

function withoutValue(match: string, label: string, at: number, text: string): string {
  const lead = text.slice(Math.max(0, at - LONGEST_LEAD), at);
  const isOrdinary = ORDINARY_LABEL.test(lead + label) && ORDINARY_WORD.test(match.slice(label.length));
  return isOrdinary ? match : `${label}[secret]`;
}
