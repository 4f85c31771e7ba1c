import { grantFlags, grantFor } from "../../lib/install/grants.ts";
import { readListedNote, readNamedFile } from "../../lib/vault/read_note.ts";
import { equal } from "../support/assert.ts";
import { DENO, exec } from "../support/machine.ts";
import { testRows } from "../support/rows.ts";
import { CHECKOUT, open, scratch, WINDOWS, write } from "../support/scratch.ts";

const vault = await open({
  "a.md": "text",
  "empty.md": "",
  "marked.md": "\uFEFFtext",
  "wide.md": new Uint8Array([0xFF, 0xFE, 97, 0]),
  "folder.md/b.md": "inner",
  ".claude/settings.json": "s3cret",
});

/** The text that was found, or the kind of the result. */
const outcome = (result) => result.kind === "found" ? { text: result.value } : result.kind;

for (const readFile of [readNamedFile, readListedNote]) {
  testRows(`${readFile.name}() on`, (path) => outcome(readFile(vault, path)), [
    ["a note", "a.md", { text: "text" }],
    ["an empty note", "empty.md", { text: "" }],
    ["a byte order mark", "marked.md", { text: "text" }],
    ["a missing note", "gone.md", "absent"],
    ["UTF-16", "wide.md", "unreadable"],
    ["a folder", "folder.md", "unreadable"],
  ]);
}

function link(path, target) {
  Deno.symlinkSync(target, `${vault.root}/${path}`);
  return path;
}

Deno.test("readNamedFile() on a symbolic link", { ignore: WINDOWS }, async (t) => {
  const rows = [
    ["to a note", link("near.md", "a.md"), { text: "text" }],
    ["to a folder on the way", `${link("way", "folder.md")}/b.md`, { text: "inner" }],
    ["to nothing", link("dangling.md", "gone.md"), "absent"],
    ["to itself", link("loop.md", "loop.md"), "unreadable"],
  ];
  for (const [name, path, expected] of rows) {
    await t.step(name, () => equal(outcome(readNamedFile(vault, path)), expected));
  }
});

/** Reads a file of the vault in a process with the grant of a core hook. */
async function readInSandbox(path) {
  const source = `
    import { readNamedFile } from "${CHECKOUT}/lib/vault/read_note.ts";
    const result = readNamedFile({ root: "${vault.root}", realRoot: "${vault.realRoot}" }, "${path}");
    console.log(result.value ?? result.error.name);`;
  const grant = grantFlags(grantFor({}, { roots: [vault.root], linkedFolders: [], state: "", transcripts: [] }));
  const script = `${write(scratch(), { "read.js": source })}/read.js`;
  const { stdout, stderr } = await exec(DENO, ["run", "-q", `--config=${CHECKOUT}/deno.json`, ...grant, script]);
  return (stdout + stderr).trim();
}

Deno.test("readNamedFile(), in a hook's sandbox,", { ignore: WINDOWS }, async (t) => {
  const outside = write(scratch(), { "a.md": "s3cret" });
  const rows = [
    ["follows a link within the grant", link("allowed.md", "a.md"), "text"],
    ["is refused a link to the settings", link("settings.md", ".claude/settings.json"), "NotCapable"],
    ["is refused the settings behind a linked folder", `${link("hidden", ".claude")}/settings.json`, "NotCapable"],
    ["is refused a link out of the vault", link("far.md", `${outside}/a.md`), "NotCapable"],
  ];
  for (const [name, path, expected] of rows) await t.step(name, async () => equal(await readInSandbox(path), expected));
});
