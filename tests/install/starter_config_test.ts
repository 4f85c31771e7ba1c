import { equal, has } from "../support/assert.ts";
import { installed, machine } from "../support/machine.ts";
import { CONFIG, makeVault, read, write } from "../support/scratch.ts";

Deno.test("in a vault with a German rulebook and its own checker, install", async (t) => {
  const root = makeVault({ "AI/Regelwerk/a.md": "", ".vault-tools/regelwerk-check/regelwerk_check.py": "" });
  const output = await machine().install(root);

  await t.step("picks German", () => has(read(`${root}/${CONFIG}`), /^language: de$/m));
  await t.step("writes the config's comments in German", () => {
    has(read(`${root}/${CONFIG}`), "# Einstellungen von vault-hooks", "Heute fällig", "# nur Befunde");
  });
  await t.step("offers that checker", () => {
    has(output, /--checker "python3? .vault-tools\/regelwerk-check\/regelwerk_check.py"/);
  });
});

Deno.test("install --language changes only the language of a config", async () => {
  const { pc, root } = await installed({ "AI/Regelwerk/a.md": "" });
  write(root, { [CONFIG]: "# mine\r\nlanguage: de # why\r\n" });
  await pc.install(root, "--language", "en");
  equal(read(`${root}/${CONFIG}`), "# mine\r\nlanguage: en # why\r\n");
});
