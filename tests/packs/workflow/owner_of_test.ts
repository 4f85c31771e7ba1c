import { ownerOf } from "../../../lib/packs/workflow/record_ownership.ts";
import { testRows } from "../../support/rows.ts";

const CLEAN = { changedByAgent: true, dirtyBefore: false, leftByAgent: false, cameFromUser: false };

testRows("whose work a file holds", (evidence) => ownerOf({ ...CLEAN, ...evidence }), [
  ["a committed or new file that the agent changed", {}, "agent"],
  ["one that the agent changes again", { dirtyBefore: true, leftByAgent: true }, "agent"],
  ["one that the agent changes again after a commit", { leftByAgent: true }, "agent"],
  ["one with the user's uncommitted text", { dirtyBefore: true }, "user"],
  ["one that someone else may have changed", { changedByAgent: false }, "user"],
  ["the agent's, if someone else may have changed it", { changedByAgent: false, leftByAgent: true }, "user"],
  ["a new file with the user's text from elsewhere", { cameFromUser: true }, "user"],
  ["the agent's, replaced by the user's text", { dirtyBefore: true, leftByAgent: true, cameFromUser: true }, "user"],
]);
