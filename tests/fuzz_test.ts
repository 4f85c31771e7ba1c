// Seeded fuzzing of the parsers that are our own: no text makes them throw, and their results stay in bounds.
import * as fc from "fast-check";
import { withRegistrations } from "../lib/agents/claude/settings_text.ts";
import { entriesOf } from "../lib/agents/transcripts.ts";
import { parseConfig } from "../lib/config/parse_config.ts";
import { readAnchors } from "../lib/markdown/anchors.ts";
import { commentRanges } from "../lib/markdown/comment_ranges.ts";
import { readProperties } from "../lib/markdown/frontmatter.ts";
import { readLinks } from "../lib/markdown/links.ts";
import { parseNote } from "../lib/markdown/parse_note.ts";
import { inlineTags } from "../lib/markdown/tags.ts";
import { redact } from "../lib/text/redact.ts";
import { assert, equal, has, lacks } from "./support/assert.ts";
import { ask, guardedVault } from "./support/guard.ts";

const soup = (pieces) =>
  fc.array(fc.constantFrom(" ", " ", "\n", ...pieces.split(" ")), { maxLength: 30, size: "max" }).map((parts) =>
    parts.join("")
  );
const holds = (seed, numRuns, ...args) => fc.assert(fc.asyncProperty(...args), { seed, numRuns });

Deno.test("any note gives links that stand in their lines, and the same facts with CRLF", () =>
  holds(4, 3000, soup('--- ---\n a: b [[ ]] [ ]( ) ` ``` # ^ | \\ $ $$ <!-- --> <b> %% > - \t " ü 🙂'), (text) => {
    const facts = (source) => {
      const note = parseNote(source);
      return [readLinks(note), inlineTags(note), readAnchors(note), commentRanges(note), readProperties(note.yaml)];
    };
    equal(facts(text.replaceAll("\n", "\r\n")), facts(text));
    const note = parseNote(text);
    for (const { target, line, offset } of readLinks(note).filter(({ style }) => style === "wiki")) {
      if (offset >= note.bodyStart) has(text.split("\n")[line - 1], target);
    }
  }));

const vault = await guardedVault();
const LINES = soup(
  "rm ri -r Inbox git cmd /c bash -c find xargs powershell cd $ $( ${ ( ) { } @{ @' '@ @\" ' \" ` \\ | ; & , < << > # <# [ ] :: .x = * % for in do -",
);

Deno.test("any command line is read to its end, and is harmless inside quotes", () =>
  holds(5, 1500, LINES, async (line) => {
    for (const [tool, quote] of [["Bash", `'\\''`], ["PowerShell", "''"]]) {
      lacks((await ask(vault, tool, line)).text, "could not be checked");
      equal((await ask(vault, tool, `echo '${line.replaceAll("'", quote)}'`)).decision, "silent");
      assert.notEqual((await ask(vault, tool, `git reset --hard\n${line}`)).decision, "silent");
    }
  }));

Deno.test("any row of a transcript gives text, and private text never survives", () =>
  holds(
    6,
    1000,
    fc.constantFrom("user", "assistant", "message"),
    fc.jsonValue(),
    soup("token = : // @ sk- Bearer a1 < >"),
    (type, content, text) => {
      for (const entry of entriesOf({ type, message: { role: "assistant", content } }, 0)) {
        equal(typeof entry.text, "string");
      }
      lacks(redact(`${text}<private>${text}zebra</private>${text}`), "zebra");
    },
  ));

Deno.test("any value in the config gives a usable config", () =>
  holds(
    7,
    500,
    fc.constantFrom(
      "briefing.items",
      "guard.forbid",
      "workflow.rules",
      "workflow.docs",
      "links.after_edit",
      "prompt.rules",
    ),
    fc.jsonValue({ maxDepth: 2 }),
    async (key, value) => {
      const [section, name] = key.split(".");
      equal(
        (await parseConfig(JSON.stringify({ language: "de", [section]: { [name]: value } }))).config.language,
        "de",
      );
    },
  ));

Deno.test("adding hooks to any settings and taking them out again gives the same bytes", () =>
  holds(
    8,
    300,
    fc.dictionary(fc.string(), fc.jsonValue({ maxDepth: 2 }), { minKeys: 1 }),
    fc.constantFrom(0, 2, "\t"),
    (settings, indent) => {
      const text = JSON.stringify(settings, null, indent);
      const ours = ["A", "B", "A"].map((event, n) => ({ event, handler: { command: `ours ${n}`, args: [] } }));
      const added = withRegistrations(text, "f", ours, () => true);
      equal(JSON.parse(added).hooks.A.length, 2);
      equal(withRegistrations(added, "f", [], () => true), text);
    },
  ));
