import { namedTime, recentPeriodIn } from "../../../lib/packs/memory/named_time.ts";
import { localTime } from "../../../lib/system/local_date.ts";
import { testRows } from "../../support/rows.ts";

const NOW = new Date(2026, 5, 20, 12);
const DAYS = { "4 March": [2, 4], "25 March": [2, 25], "10 May": [4, 10], "10 June": [5, 10], "19 June": [5, 19] };

function daysAbout(query) {
  const isThen = namedTime(query, NOW);
  return isThen && Object.keys(DAYS).filter((day) => isThen(new Date(2026, ...DAYS[day], 12).getTime()));
}

testRows("the days that are about the time which a query names", daysAbout, [
  ["an ISO date", "on 2026-03-05", ["4 March"]],
  ["a month", "im März", ["4 March", "25 March"]],
  ["a month of another year", "March 2025", []],
  ["a day before its month", "the 20th of March", ["25 March"]],
  ["a day after its month", "March 1st", ["4 March"]],
  ["yesterday", "вчера", ["19 June"]],
  ["last week", "letzte Woche", ["10 June", "19 June"]],
  ["May as a month", "in May", ["10 May"]],
  ["may as a verb", "you may go", undefined],
  ["a word that starts like a month", "the main road", undefined],
]);

function boundsOf([query, day]) {
  const { from, to } = recentPeriodIn(query, new Date(`${day}T09:00`));
  return `${localTime(new Date(from))} to ${localTime(new Date(to))}`;
}

testRows("the very days of a recent time", boundsOf, [
  ["yesterday, in the last year", ["Yesterday", "2026-01-01"], "2025-12-31 00:00 to 2026-01-01 00:00"],
  ["the day before", ["Позавчера", "2026-06-20"], "2026-06-18 00:00 to 2026-06-19 00:00"],
  ["last week, on a Monday", ["last week", "2026-06-15"], "2026-06-08 00:00 to 2026-06-15 00:00"],
  ["last week, on a Sunday", ["letzte Woche", "2026-06-21"], "2026-06-08 00:00 to 2026-06-15 00:00"],
]);
