/** A longer range counts as a wildcard. */
const MAX_RANGE = 20;
const NUMBER_RANGE = /^(-?\d+)\.\.(-?\d+)$/;
const LETTER_RANGE = /^(?:[a-z]\.\.[a-z]|[A-Z]\.\.[A-Z])$/;
const LEADING_ZERO = /^0\d/;
/** What is quoted or escaped, and the brackets and commas that are not. */
const SYNTAX = /\\[^]|'[^']*'|"(?:\\[^]|[^"\\])*"|[{}(),]/g;

/** The source texts for which `{a,b}` or `{1..3}` stands. Undefined for a range that is not spelled out. */
export function braceAlternatives(braces: string): string[] | undefined {
  const inside = braces.slice(1, -1);
  const items = splitAtCommas(inside);
  if (items.length > 1) return items;

  if (LETTER_RANGE.test(inside)) {
    return range(inside.charCodeAt(0), inside.charCodeAt(inside.length - 1))?.map((code) => String.fromCharCode(code));
  }
  const [, first, last] = NUMBER_RANGE.exec(inside) ?? [];
  if (first === undefined) return undefined;

  const width = LEADING_ZERO.test(first) || LEADING_ZERO.test(last) ? Math.max(first.length, last.length) : 0;
  return range(Number(first), Number(last))?.map((number) => String(number).padStart(width, "0"));
}

function splitAtCommas(text: string): string[] {
  const items: string[] = [];
  let start = 0;
  let depth = 0;
  for (const { 0: token, index } of text.matchAll(SYNTAX)) {
    if (token === "{" || token === "(") depth++;
    if (token === "}" || token === ")") depth--;
    if (token !== "," || depth > 0) continue;
    items.push(text.slice(start, index));
    start = index + 1;
  }
  return [...items, text.slice(start)];
}

function range(first: number, last: number): number[] | undefined {
  const length = Math.abs(last - first) + 1;
  if (!(length <= MAX_RANGE)) return undefined;
  return Array.from({ length }, (_, index) => first <= last ? first + index : first - index);
}
