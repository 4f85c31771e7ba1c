import { equal, has, lacks } from "../support/assert.ts";
import { installed } from "../support/machine.ts";
import { manyNotes, recording } from "../support/recording.ts";
import { CONFIG, read, write } from "../support/scratch.ts";

Deno.test("a hook's cached config", async (t) => {
  const vault = await recording({ [CONFIG]: "language: de" });
  const cache = () => read(`${vault.state}/checked-config.json`);
  async function alarm() {
    vault.put(manyNotes("Inbox", 2));
    return (await vault.agent.script(() => vault.remove("Inbox"))).notice;
  }
  await t.step("is used while the file is the same", async () => {
    has(await alarm(), "2 Notizen");
    write(vault.state, { "checked-config.json": cache().replace('"language":"de"', '"language":"en"') });
    has(await alarm(), "2 notes");
  });
  await t.step("is not used by another build", async () => {
    write(vault.state, { "checked-config.json": cache().replace('"key":"', '"key":"old') });
    has(await alarm(), "2 Notizen");
  });
  await t.step("is not used once the file has changed", async () => {
    vault.put({ [CONFIG]: "language: en" });
    has(await alarm(), "2 notes");
  });
  await t.step("is made anew if it is damaged", async () => {
    write(vault.state, { "checked-config.json": '{"key' });
    has(await alarm(), "2 notes");
    equal(JSON.parse(cache()).config.language, "en");
  });
});

Deno.test("the checked config that install leaves for the hooks without state", async (t) => {
  const { root, hook } = await installed({ [CONFIG]: "language: de" });
  const cache = ".vault-tools/session-hooks/checked-config.json";
  write(root, { [cache]: read(`${root}/${cache}`).replace('"language":"de"', '"language":"en"') });
  await t.step("is used", async () => has((await hook("session_start", {})).context, "Vault briefing"));
  await t.step("but not once the config has changed", async () => {
    write(root, { [CONFIG]: "language: de\n" });
    lacks((await hook("session_start", {})).context, "Vault briefing");
  });
});
