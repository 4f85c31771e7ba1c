import { equal, has } from "../support/assert.ts";
import { LOCAL_SETTINGS } from "../support/install.ts";
import { machine } from "../support/machine.ts";
import { makeVault, read, scratch, WINDOWS } from "../support/scratch.ts";

Deno.test("settings that are a symbolic link", { ignore: WINDOWS }, async (t) => {
  const root = makeVault({ ".claude/x": "" });
  const dotfile = `${scratch()}/settings.json`;
  Deno.writeTextFileSync(dotfile, "{}", { mode: 0o600 });
  Deno.symlinkSync(dotfile, `${root}/${LOCAL_SETTINGS}`);
  await machine().install(root);

  await t.step("are written behind the link", () => has(read(dotfile), "session_start"));
  await t.step("keep their mode", () => equal(Deno.statSync(dotfile).mode & 0o777, 0o600));
});
