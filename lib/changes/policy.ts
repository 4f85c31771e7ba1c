// The settings by which the ledger keeps contents. It remembers them, to notice a change and to outlast a bad config.
import type { Config } from "../config/config_schema.ts";
import type { Vault } from "../vault/open_vault.ts";
import type { LastStates } from "./last_states.ts";

/** A ledger's settings as the text that it stores. */
export function policyText(settings: Config["history"], keepsContents: boolean): string {
  return JSON.stringify({ settings, keepsContents });
}

/** With the defaults in place of a lost setting, the ledger would drop turns, or store files that were excluded. */
export function withLastGoodSettings(vault: Vault, states: LastStates): Vault {
  const stored = vault.lostSections.has("history") ? states.fact("policy") : undefined;
  if (!stored) return vault;
  const history = { ...vault.config.history, ...JSON.parse(stored).settings };
  return { ...vault, config: { ...vault.config, history } };
}
