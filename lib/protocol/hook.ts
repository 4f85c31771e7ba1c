import type { Vault } from "../vault/open_vault.ts";
import type { Adapter } from "./adapter.ts";
import type { HookEvent } from "./event.ts";
import type { HookOptions } from "./hook_options.ts";
import type { EventsOf, HookName } from "./manifest.ts";
import type { Reply } from "./reply.ts";

/** What a handler is given. */
export interface HookCall<Event = HookEvent> {
  event: Event;
  vault: Vault;
  agent: Adapter;
  options: HookOptions;
  /** When the process began its work. */
  now: Date;
  /** The time in milliseconds, for a hook that waits. */
  clock: () => number;
  /** Reads a variable that the manifest grants. */
  env: (name: string) => string | undefined;
}

type Handler<Event> = (call: HookCall<Event>) => Reply | Promise<Reply>;

/** How a hook is wired. Its events stand in the manifest. */
export interface Hook<Name extends HookName = HookName, Event = HookEvent> {
  name: Name;
  /** A quick look at the event alone, before the vault and its config are opened. */
  concerns?: (event: Event) => boolean;
  handle: Handler<Event>;
  /** Answers `doctor` in place of `handle`, where that would leave a trace or prove too little. */
  probe?: Handler<HookEvent>;
}

/** Types a hook's handlers by its events in the manifest. The runner hands it no other. */
export function defineHook<Name extends HookName>(hook: Hook<Name, EventsOf<Name>>): Hook {
  return hook as unknown as Hook;
}
