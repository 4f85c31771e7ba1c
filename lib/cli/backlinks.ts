import { findBacklinks } from "../packs/notes/find_backlinks.ts";
import { withReasons } from "../system/look.ts";
import { resolvePath } from "../system/paths.ts";
import { vaultPath } from "../vault/vault_path.ts";
import { asLines, commandVault, type CommonOptions, type ExitCode, show } from "./command.ts";

/** Lists the links to a note, which is given by its path or as in a link. */
export async function backlinks(options: CommonOptions, name: string): Promise<ExitCode> {
  const vault = await commandVault(options);
  const fromHere = vaultPath(vault, resolvePath(Deno.cwd(), name));
  const found = findBacklinks(vault, [...fromHere ? [`/${fromHere}`] : [], name.replaceAll("\\", "/")]);

  const unreadable = withReasons(found.unreadable, vault.messages);
  const say = vault.messages.notes;
  show(options, { ...found, unreadable }, () =>
    asLines([
      ...found.links.map(({ file, line }) => `${file}:${line}`),
      ...unreadable.map(({ path, reason }) => say.notSearched(path, reason)),
      say.backlinks(found.links.length, found.note),
    ]));
  return unreadable.length > 0 ? 1 : 0;
}
