import type { Adapter, HookOptions } from "../../protocol/mod.ts";
import type { Database, SessionStore } from "../../state/mod.ts";
import type { Vault } from "../../vault/mod.ts";
import type { Session } from "./session.ts";

/** What every step of the workflow is handed. */
export interface StepContext {
  vault: Vault;
  agent: Adapter;
  options: HookOptions;
  db: Database;
  sessionId: string;
  store: SessionStore<Session>;
  now: number;
}

/** Returns the notice the first time that `key` is used in the session, and nothing afterwards. */
export function firstTime({ store }: StepContext, key: string, notice: string): string[] {
  return store.update((session) => {
    if (session.told.includes(key)) return [];
    session.told.push(key);
    return [notice];
  });
}

/** Appends the request to use a skill, if the config names one for the rule or gate `id`. */
export function withSkill(vault: Vault, id: string, text: string, skill = vault.config.workflow.skills[id]): string {
  return skill ? `${text} ${vault.messages.workflow.useSkill(skill)}` : text;
}

/** A gate's reasons why the agent should not stop yet. With no objections, the gate lets it stop. */
export interface GateResult {
  objections: string[];
  /** Tells the user what the gate could not check. */
  notices?: string[];
}
