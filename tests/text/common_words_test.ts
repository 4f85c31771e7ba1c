import { isChore, isFiller } from "../../lib/text/stop_words.ts";
import { testRows } from "../support/rows.ts";

testRows("common words are fillers or chores", (word) => ({ filler: isFiller(word), chore: isChore(word) }), [
  ["a filler is a chore too", "want", { filler: true, chore: true }],
  ["an English chore", "folders", { filler: false, chore: true }],
  ["a German chore", "notizen", { filler: false, chore: true }],
  ["a word that starts like a chore is neither", "notebook", { filler: false, chore: false }],
]);
