// `deno task bench:move [vault]`: moves the most linked note, and the folder with the most files, in a copy of a vault.
import { linkIndex, linksNaming } from "../../lib/links/link_index.ts";
import { splitTarget } from "../../lib/markdown/split_target.ts";
import { table } from "../../lib/text/lines.ts";
import { openVault } from "../../lib/vault/open_vault.ts";
import { isNote, splitPath } from "../../lib/vault/vault_path.ts";
import { equal } from "../support/assert.ts";
import { machine } from "../support/machine.ts";
import { read } from "../support/scratch.ts";
import { vaultToMeasure } from "./generate.ts";

const ROUNDS = 7;
const pc = machine();

/** Each link of a vault as its file and its target. */
async function linksOf(root) {
  const index = linkIndex(await openVault(root));
  return linksNaming(index, [""]).map(({ link, file }) => [file, index.resolve(splitTarget(link).path, file)]);
}

async function timed(work) {
  const start = performance.now();
  const result = await work();
  return { result, ms: performance.now() - start };
}

function commonest(values) {
  return [...Map.groupBy(values, (value) => value)].sort((a, b) => b[1].length - a[1].length)[0][0];
}

/** One move in a new copy of the vault. Throws unless each link keeps its target. */
async function round(from, to, before) {
  const root = vaultToMeasure(Deno.args[0], 6500);
  const linkcheck = await timed(() => pc.cli(["linkcheck", "--vault", root]));
  const move = await timed(() => pc.cli(["mv", from, to, "--json", "--vault", root]));
  equal(move.result.stderr, "");
  const { moved, rewritten } = JSON.parse(move.result.stdout);

  const newPaths = new Map(moved.map((pair) => [pair.from, pair.to]));
  const expected = before.filter(([, target]) => target).map((pair) => pair.map((path) => newPaths.get(path) ?? path));
  const found = (await linksOf(root)).filter(([, target]) => target);
  equal(found.map(String).sort(), expected.map(String).sort());

  const texts = rewritten.map((path) => [`${root}/${path}`, read(`${root}/${path}`)]);
  const writing = await timed(() => texts.forEach(([path, text]) => Deno.writeTextFileSync(path, text)));
  Deno.removeSync(root, { recursive: true });
  return {
    moved: moved.length,
    rewritten: rewritten.length,
    linkcheck: linkcheck.ms,
    writing: writing.ms,
    move: move.ms,
  };
}

const root = vaultToMeasure(Deno.args[0], 6500);
const links = await linksOf(root);
const note = commonest(links.flatMap(([file, target]) => target && target !== file && isNote(target) ? [target] : []));
const folder = commonest(linkIndex(await openVault(root)).files.map((path) => splitPath(path).folder).filter(Boolean));

const rows = [["Move", "Files moved", "Rewritten", "linkcheck ms", "Writing ms", "mv ms", "Ratio to both"]];
for (const [from, to] of [[note, "Moved/A new name.md"], [folder, "Moved/A new name"]]) {
  const rounds = [];
  while (rounds.length < ROUNDS) rounds.push(await round(from, to, links));
  const median = (key) => rounds.map((one) => one[key]).sort((a, b) => a - b)[ROUNDS >> 1];
  const ratio = median("move") / (median("linkcheck") + median("writing"));
  const figures = ["moved", "rewritten", "linkcheck", "writing", "move"].map((key) => median(key).toFixed(0));
  rows.push([splitPath(from).name, ...figures, ratio.toFixed(2)]);
}
console.log(table(rows).join("\n"));
