import { appliesRules, guardedVault } from "../support/guard.ts";

const vault = await guardedVault();
const moveEach = (step) => `i=1; for f in People/*.md; do mv "$f" "People/$i.md"; ${step}; done`;

Deno.test("a counter in Bash gives each round another name", (t) =>
  appliesRules(t, vault, "Bash", {
    silent: {
      "a sum": moveEach("i=$((i + 1))"),
      "an increment": moveEach("((i++))"),
      "one in front": moveEach("((++i))"),
      "let": moveEach("let i+=1"),
      "expr": moveEach("i=$(expr $i + 1)"),
    },
    "overwrite.one-name": { "a number that stays": moveEach("((n++))") },
  }));

Deno.test("a counter in PowerShell does too", (t) =>
  appliesRules(t, vault, "PowerShell", {
    silent: {
      "an increment": '$Nr = 1; gci People | % { Move-Item $_ "People\\$Nr.md" -Force; $Nr++ }',
      "a sum": '$i = 1; gci People | % { Move-Item $_ "People\\$i.md" -Force; $i = $i + 1 }',
    },
  }));
