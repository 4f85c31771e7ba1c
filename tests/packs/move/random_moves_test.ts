// On generated vaults, every link keeps its file and no other byte changes. Links are found by the marks that the
// generator puts around them, and resolved by a plain model of Obsidian's rule: neither uses the product's code.
import * as fc from "fast-check";
import { runMove } from "../../../lib/packs/move/run_move.ts";
import { openVault } from "../../../lib/vault/open_vault.ts";
import { equal } from "../../support/assert.ts";
import { plainMove } from "../../support/moving.ts";
import { scratch, snapshot, write } from "../../support/scratch.ts";

const FOLDERS = ["", "A/", "A/B/", "AB/", "C d/", "C d/A/"];
const NAMES = ["n.md", "Grün.md", "Ann's (1).md", "50% x.md", "p.png", "m.canvas"];
const MARKED = /«(.*?)»/g;

const folderOf = (path) => path.replace(/\/?[^/]*$/, "");
const nameOf = (path) => path.replace(/.*\//, "").toLowerCase();
const encode = (path) => path.replace(/[ %()]/g, (char) => `%${char.charCodeAt(0).toString(16)}`);

function resolve(files, written, from) {
  let path = (/\.(?:md|png|canvas)$/.test(written) ? written : `${written}.md`).toLowerCase();
  const folder = folderOf(from).toLowerCase();
  const saysItsStart = /^\.{0,2}\//.test(path);
  if (saysItsStart) {
    path = decodeURI(new URL(encodeURI(path), `file:///${encodeURI(folder && `${folder}/`)}`).pathname).slice(1);
  }
  const exact = files.find((file) => file.toLowerCase() === path);
  if (exact || saysItsStart) return exact;
  const fitting = files.filter((file) => nameOf(file) === nameOf(path) && file.toLowerCase().endsWith(path)).sort()
    .sort((a, b) => a.length - b.length);
  return fitting.find((file) => file.toLowerCase().startsWith(folder)) ?? fitting[0];
}

const SPELLINGS = [
  (target) => target.replace(/.*\//, ""),
  (target) => target.replace(/.*\//, "").toLowerCase(),
  (target) => target,
  (target) => target.replace(/^.*?\//, ""),
  (target, from) => `${from.replace(/[^/]*$/, "").replace(/[^/]+/g, "..") || "./"}${target}`,
];
const STYLES = [
  (path) => `[[${path.replace(/\.md$/, "")}]]`,
  (path) => `[[${path}#H|text]]`,
  (path) => `[text](${encode(path)})`,
  (path) => `[text](<${path.replaceAll("%", "%25")}> "title")`,
];
const PLACES = ["LINK", "- a !LINK b", "> LINK", "%% LINK %%", "`[[n]]` LINK", "```\n[[n]]\n```\nLINK", "🌱 ü  LINK  "];

function targetOf(link) {
  const wiki = /^\[\[([^#|\]]*)/.exec(link);
  return wiki ? wiki[1] : decodeURIComponent(/\((?:<(.*)>|(.*)\))/.exec(link).slice(1).join(""));
}

function textOf(path, links, paths, lineEnd) {
  const written = links.map(([target, spell, style]) => style(spell(paths[target % paths.length], path)));
  const body = written.map((link, index) => links[index][3].replace("LINK", () => `«${link}»`)).join("\n\n");
  if (path.endsWith(".png")) return "PNG [[n]]";
  if (path.endsWith(".canvas")) {
    return JSON.stringify({ nodes: [{ type: "text", text: body }, { type: "file", file: paths[0] }] }, null, "\t");
  }
  const property = written[0] ? `up: '${written[0].replaceAll("'", "''")}' # 010\n` : "";
  return `${lineEnd === "\r\n" ? "\uFEFF" : ""}---\n${property}---\n${body}\n`.replaceAll("\n", lineEnd);
}

/** A file's link targets, and all its other text. */
function takeApart(path, text) {
  const isCanvas = path.endsWith(".canvas");
  const [card] = isCanvas ? JSON.parse(text).nodes.slice(1) : [];
  const markdown = isCanvas ? JSON.parse(text).nodes[0].text : text;
  const property = /^up: '(.*)'/m.exec(markdown)?.[1].replaceAll("''", "'");
  const links = [...property ? [property] : [], ...[...markdown.matchAll(MARKED)].map((match) => match[1])];
  return {
    targets: [...links.map(targetOf), ...card ? [`/${card.file}`] : []],
    shapes: links.map((link) => link.replace(/^\[\[[^#|\]]*|(?<=\(<).*(?=>)|(?<=\()[^<].*(?=\))/, "")),
    rest: text.replace(MARKED, "").replace(/^up: '.*'/m, "").replace(/"file": ".*"/, ""),
  };
}

const oneOf = (values) => fc.constantFrom(...values);
const path = fc.tuple(oneOf(FOLDERS), oneOf(NAMES)).map((parts) => parts.join(""));
const links = fc.array(fc.tuple(fc.nat(), oneOf(SPELLINGS), oneOf(STYLES), oneOf(PLACES)), { maxLength: 6 });
const cases = fc.record({
  files: fc.uniqueArray(fc.tuple(path, links), { selector: ([name]) => name, minLength: 4, maxLength: 12 }),
  format: oneOf(["shortest", "relative", "absolute"]),
  lineEnd: oneOf(["\n", "\r\n"]),
  movesFolder: fc.boolean(),
  toFolder: oneOf([...FOLDERS, "New/"]),
  toName: oneOf(["n", "Grün", "Ann's (1)", "50% x", "A", "other"]),
  repair: fc.boolean(),
});

async function holds({ files, format, lineEnd, movesFolder, toFolder, toName, repair }) {
  const paths = files.map(([name]) => name);
  const from = movesFolder ? folderOf(paths[1]) : paths[1];
  const to = toFolder + toName + (movesFolder ? "" : /\.\w+$/.exec(from)[0]);
  const isFree = !paths.some((other) => `${other}/`.startsWith(`${to}/`)) && !to.startsWith(`${from}/`);
  // A repair would take `to` for the folder that `from` went into.
  const isClear = !paths.some((other) => other.startsWith(`${from}/${from.replace(/.*\//, "")}/`));
  fc.pre(from !== "" && isFree && isClear);

  const before = Object.fromEntries(files.map(([name, itsLinks]) => [name, textOf(name, itsLinks, paths, lineEnd)]));
  const root = write(scratch(), { ...before, ".obsidian/app.json": JSON.stringify({ newLinkFormat: format }) });
  if (repair) plainMove(root, from, to);
  runMove(await openVault(root), { words: [from, to], startingPoints: [root], repair }, false);

  const moved = (old) => `${old}/`.startsWith(`${from}/`) ? to + old.slice(from.length) : old;
  const after = snapshot(root);
  equal(Object.keys(after).sort(), [".obsidian/app.json", ...paths.map(moved)].sort());
  for (const name of paths) {
    const old = takeApart(name, before[name]);
    const now = takeApart(name, after[moved(name)]);
    equal([now.rest, now.shapes], [old.rest, old.shapes]);
    old.targets.forEach((target, index) => {
      const found = resolve(paths, target, name);
      if (found) equal(resolve(paths.map(moved), now.targets[index], moved(name)), moved(found));
      else equal(now.targets[index], target);
    });
  }
}

Deno.test("a random move or repair keeps each link's file, and every other byte", () =>
  fc.assert(fc.asyncProperty(cases, holds), { seed: 20_250_113, numRuns: 400 }));
