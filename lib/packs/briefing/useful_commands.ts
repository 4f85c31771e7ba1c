import { readRecord } from "../../protocol/install_record.ts";
import type { Pack } from "../../protocol/manifest.ts";
import type { Section } from "../../text/fit_context.ts";
import type { Vault } from "../../vault/open_vault.ts";

/** Tells the agent of the commands that it should use, for the packs that are installed. Without an install, of none. */
export function usefulCommands(vault: Vault): Section[] {
  if (vault.config.briefing.off.includes("commands")) return [];
  const say = vault.messages.briefing.commands;
  const byPack: Partial<Record<Pack, string>> = {
    core: say.move,
    history: say.undo,
    notes: say.search,
    memory: say.memory,
  };
  const sentences = readRecord(vault)?.packs.flatMap((pack) => byPack[pack] ?? []) ?? [];
  return sentences.length > 0 ? [{ head: sentences.join(" ") }] : [];
}
