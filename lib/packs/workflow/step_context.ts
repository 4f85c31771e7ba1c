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

/** Gives a notice only the first time that the session has one under its key. */
export function firstTime({ store }: StepContext, key: string, notice: string): string[] {
  return store.update((session) => {
    if (session.told.includes(key)) return [];
    session.told.push(key);
    return [notice];
  });
}

/** A text with the skill that is to be used for it, if there is one. The config names skills by an id. */
export function withSkill(vault: Vault, id: string, text: string, skill = vault.config.workflow.skills[id]): string {
  return skill ? `${text} ${vault.messages.workflow.useSkill(skill)}` : text;
}

/** What a gate has against stopping. With no objections, it is open. */
export interface GateResult {
  objections: string[];
  /** What it could not look at. */
  notices?: string[];
}
