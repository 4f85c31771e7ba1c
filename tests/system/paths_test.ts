import { within } from "../../lib/system/paths.ts";
import { testRows } from "../support/rows.ts";

testRows("within()", within(["AI/Regelwerk"]), [
  ["takes a path below the folder, in any case", "ai/regelwerk/a.md", true],
  ["stops at a name's end", "AI/Regelwerk-alt/a.md", false],
  ["starts at the root", "x/AI/Regelwerk/a.md", false],
]);
