import { changesOf } from "../../lib/history/changes.ts";
import { withMoves } from "../../lib/history/observe/moves.ts";
import { testRows } from "../support/rows.ts";

/** A file's version. Equal numbers are equal contents. */
const file = (content, inode) =>
  content && { type: "file", size: 1, modifiedAt: 1, content, digest: `${content}`, inode };
let looks = 0;
const entry = (path, before, after, more) => ({
  look: { id: ++looks },
  path,
  before: file(before),
  after: file(after),
  author: "agent",
  ...more,
});
const move = (from, to, content, onto) => {
  const removal = entry(from, content);
  return [removal, entry(to, onto, content, { movedFrom: from, look: removal.look })];
};
const inWords = ({ kind, from, path }) => [kind, from, path].filter(Boolean).join(" ");

testRows("entries read as the changes that people think of", (entries) => changesOf(entries).map(inWords), [
  ["two edits are one", [entry("a", 1, 2), entry("a", 2, 3)], ["changed a"]],
  ["an edit and its reversal are none", [entry("a", 1, 2), entry("a", 2, 1)], []],
  ["a draft that is thrown away is none", [entry("a", undefined, 1), entry("a", 1)], []],
  ["a new file that is edited is added", [entry("a", undefined, 1), entry("a", 1, 2)], ["added a"]],
  ["a new file that is moved is added", [entry("a", undefined, 1), ...move("a", "b", 1)], ["added b"]],
  ["two moves are one", [...move("a", "b", 1), ...move("b", "c", 1)], ["moved a c"]],
  ["a move and the way back are none", [...move("a", "b", 1), ...move("b", "a", 1)], []],
  ["two authors stay apart", [entry("a", 1, 2, { author: "outside" }), entry("a", 2, 3)], ["changed a", "changed a"]],
  ["a folder is none", [{ path: "d", after: { type: "folder" }, author: "agent", look: {} }], []],
]);

const gone = (path, ...version) => ({ path, before: file(...version) });
const come = (path, ...version) => ({ path, after: file(...version) });
const movesIn = (differences) =>
  withMoves(differences, { textOf: () => undefined }).filter(({ movedFrom }) => movedFrom).map(({ movedFrom, path }) =>
    `${movedFrom} ${path}`
  );

testRows("a removal and an arrival are paired only where the evidence is clear", movesIn, [
  ["by content", [gone("a", 1), come("b", 1)], ["a b"]],
  ["not with other content", [gone("a", 1), come("b", 2)], []],
  ["twins by their inodes", [gone("a", 1, 7), gone("b", 1, 8), come("c", 1, 8), come("d", 1, 7)], ["b c", "a d"]],
  ["twins by their names", [gone("x/a", 1), gone("x/b", 1), come("y/b", 1), come("y/a", 1)], ["x/b y/b", "x/a y/a"]],
  [
    "a file that another has replaced, and that is elsewhere now",
    [gone("a", 1), { path: "b", before: file(2), after: file(1) }, come("c", 2)],
    ["a b", "b c"],
  ],
  ["no twins by guessing", [gone("a", 1), gone("b", 1), come("c", 1)], []],
]);
