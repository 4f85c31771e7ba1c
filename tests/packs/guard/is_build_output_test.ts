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
  "app/test-results/a.png": "x",
  "app/.turbo/a": "x",
  "app/bin/cli.js": "x",
  "app/a.egg-info/PKG-INFO": "x",
  "tool/Tool.csproj": "x",
  "tool/bin/Tool.dll": "x",
  "tool/obj/Tool.pdb": "x",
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
      "that of each package": "rm -rf */dist",
      "in a loop": 'for p in */; do (cd "$p" && rm -rf dist); done',
      "by find": "find . -name dist -type d -prune -exec rm -rf {} +",
      "a wildcard in its name": "rm -rf app/*.egg-info",
      "what other tools make": "rm -rf app/test-results app/.turbo",
      "that of .NET": "rm -rf tool/bin tool/obj",
      "what compilers and patch leave": "rm -f app/*.o app/*.tsbuildinfo Inbox/*.rej",
    },
    "delete.bulk": {
      "a name alone": "rm -rf Output",
      "notes in a code project": "rm -rf app/output",
      "notes that git ignores": "rm -rf tmp",
      "notes behind a wildcard": "rm -rf */output",
      "a package that is not known": 'rm -rf "./$p/dist"',
      "scripts in bin": "rm -rf app/bin",
      "the source": "rm -rf app/src",
      "notes that were moved there": "mv Inbox app/build/ && rm -rf app/build",
    },
  }));
