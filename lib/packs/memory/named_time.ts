const DAY = 86_400_000;
const MONTHS = [
  "januar[y]?|январ[ьяе]",
  "februar[y]?|феврал[ьяе]",
  "march|märz|март[ае]?",
  "april|апрел[ьяе]",
  "may|mai|ма[йяе]",
  "jun[ei]|июн[ьяе]",
  "jul[yi]|июл[ьяе]",
  "august|август[ае]?",
  "september|сентябр[ьяе]",
  "o[ck]tober|октябр[ьяе]",
  "november|ноябр[ьяе]",
  "de[cz]ember|декабр[ьяе]",
];

/**
 * If a query names a day or a month, a test of whether a moment is about then: from a day before to a week after, since
 * people speak of things once they have happened.
 */
export function namedTime(query: string, now: Date): ((at: number) => boolean) | undefined {
  const text = query.slice(0, 2000).toLowerCase();
  const near = (from: Date, days: number, at: number) =>
    at >= from.getTime() - DAY && at < from.getTime() + (days + 7) * DAY;
  const iso = /(\d{4})-(\d\d)-(\d\d)/.exec(text);
  if (iso) return (at) => near(new Date(+iso[1], +iso[2] - 1, +iso[3]), 1, at);
  const back = /yesterday|gestern|вчера/.test(text)
    ? 2
    : /last week|letzte[rn]? woche|прошлой неделе/.test(text)
    ? 14
    : 0;
  if (back > 0) return (at) => at > now.getTime() - back * DAY;

  const months = MONTHS.map((names) => `(${names})`).join("|");
  const match = new RegExp(
    `(?:^|\\s)(?:(\\d\\d?)(?:\\.|st|nd|rd|th)?(?: of)? )?(?:${months})(?![a-zа-я])(?: (\\d\\d?)(?:st|nd|rd|th)?\\b)?,? ?(\\d{4})?`,
  ).exec(text);
  if (!match) return undefined;
  const month = match.slice(2, 14).findIndex(Boolean);
  const [day, year] = [match[1] ?? match[14], match[15]];
  if (match[6] === "may" && !day && !year && !text.includes("in may")) return undefined;
  return (at) => near(new Date(year ? +year : new Date(at).getFullYear(), month, +(day ?? 1)), day ? 1 : 30, at);
}
