import { nearestName } from "../../lib/text/nearest_name.ts";
import { equal } from "../support/assert.ts";
import { testRows } from "../support/rows.ts";

const NAMES = ["Rainwater tank", "Plan", "Map", "2026-01-01"];
const MEETINGS = Array.from({ length: 3000 }, (_, number) => `Meeting ${number}`);

const ROWS = [
  ["a typo at the start", "Xainwater tank", "Rainwater tank"],
  ["a typo in the middle", "Rainwatr tank", "Rainwater tank"],
  ["a typo at the end, in another case", "rainwater tanks", "Rainwater tank"],
  ["two swapped letters", "Plna", "Plan"],
  ["two edits in a long name", "Rainwtr tank", "Rainwater tank"],
  ["not three", "Rainwt tank", undefined],
  ["nothing for another word", "Compost", undefined],
  ["nothing for a short name with another first letter", "Clan", undefined],
  ["nothing for three letters", "Mop", undefined],
  ["nothing for another date", "2026-01-02", undefined],
];

testRows("nearestName() among few names", nearestName(NAMES), ROWS);
testRows("nearestName() among many names", nearestName([...MEETINGS, ...NAMES]), ROWS);

Deno.test("nearestName() takes the first of the names with the fewest edits", () => {
  const nearest = nearestName(["Garden plots", "Garden plant", "Garden plane"]);
  equal(nearest("Garden plans"), "Garden plant");
});
