import { reverseText } from "../../lib/history/restore/reverse_text.ts";
import { testRows } from "../support/rows.ts";

testRows("a change is reversed around newer text", (texts) => reverseText(...texts), [
  ["typing at the end", ["a\nb\n", "A\nb\n", "A\nb\nc\n"], "a\nb\nc\n"],
  ["typing in the next line", ["a\nb\n", "A\nb\n", "A\nb!\n"], "a\nb!\n"],
  ["typing after a cut", ["a\nb\nc\n", "a\n", "a\nmine\n"], "a\nb\nc\nmine\n"],
  ["typing into an emptied note", ["a\nb\n", "", "mine\n"], "a\nb\nmine\n"],
  ["an editor's other line ends", ["a\nb\n", "A\nb\n", "A\r\nb\r\nc\r\n"], "a\r\nb\r\nc\r\n"],
  ["a part that the user has reversed", ["a\nb\nc\n", "A\nb\nC\n", "a\nb\nC\n"], "a\nb\nc\n"],
  ["not where the user changed the same line", ["a\nb\n", "A\nb\n", "A!\nb\n"], undefined],
  ["not where the user wrote inside the agent's text", ["a\n", "a\nx\ny\n", "a\nx\nmine\ny\n"], undefined],
]);
