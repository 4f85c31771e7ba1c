import { appliesRules, guardedVault } from "../../support/guard.ts";

const vault = await guardedVault({
  ".gitignore": "\uFEFF/coverage/\r\nsite/out\r\ntmp\r\n",
  "coverage/index.html": "x",
  "tmp/thought.md": "x",
  "Output/report.docx": "x",
  "app/package.json": "{}",
  "app/build/a.js": "x",
  "app/dist/assets/a.js": "x",
  "app/output/Essay.md": "x",
  "app/src/a.ts": "x",
  "site/Makefile": "x",
  "site/out/todo.md": "older",
});

Deno.test("what a build makes again may go", (t) =>
  appliesRules(t, vault, "Bash", {
    silent: {
      "in a code project": "cd app && rm -rf build dist",
      "a part of it": "rm -rf app/dist/assets app/build/*",
      "what git ignores": "rm -rf coverage",
      "notes, if both hold": "rm -rf site/out",
      "a copy over such a note": "cp Inbox/todo.md site/out/",
    },
    "delete.bulk": {
      "a name alone": "rm -rf Output",
      "notes in a code project": "rm -rf app/output",
      "notes that git ignores": "rm -rf tmp",
      "the source": "rm -rf app/src",
      "notes that were moved there": "mv Inbox app/build/ && rm -rf app/build",
    },
  }));
