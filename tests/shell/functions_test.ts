import { appliesRules, guardedVault } from "../support/guard.ts";

const vault = await guardedVault();

Deno.test("what a Bash function assigns may not hold after it", (t) =>
  appliesRules(t, vault, "Bash", {
    "destroy.home": { "a local variable": 'try() { local HOME=/tmp/x; make; }; try; rm -rf "$HOME"' },
    silent: {
      "within the function": 'try() { local HOME=/tmp/x; rm -rf "$HOME"; }; try',
      "a variable of its own": 'prepare() { work=/tmp/x; }; prepare; rm -rf "$work"',
    },
  }));
