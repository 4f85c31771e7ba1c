// The grammar of CommonMark §6.6, "Raw HTML".

const TAG_NAME = String.raw`[a-zA-Z][a-zA-Z\d-]*`;
const ATTRIBUTE_NAME = String.raw`[a-zA-Z_:][\w.:-]*`;
const BACKTICK = "`";
const UNQUOTED_VALUE = String.raw`[^\s"'=<>${BACKTICK}]+`;
const ATTRIBUTE_VALUE = `(?:${UNQUOTED_VALUE}|'[^']*'|"[^"]*")`;
const ATTRIBUTE = String.raw`\s+${ATTRIBUTE_NAME}(?:\s*=\s*${ATTRIBUTE_VALUE})?`;

/** The spec sets no limit. This one bounds the work on a tag that never closes. */
const MAX_ATTRIBUTES = 100;

const OPEN_TAG = String.raw`<${TAG_NAME}(?:${ATTRIBUTE}){0,${MAX_ATTRIBUTES}}\s*/?>`;
const CLOSING_TAG = String.raw`</${TAG_NAME}\s*>`;

/** The source of a pattern for one opening or closing HTML tag. */
export const HTML_TAG = `${OPEN_TAG}|${CLOSING_TAG}`;
