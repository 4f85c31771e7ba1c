// The briefing's items: the built-in ones, merged with those of the config.

import type { Config } from "../../config/mod.ts";
import { LocalizedError } from "../../messages/mod.ts";
import { whyUnreadable } from "../../system/mod.ts";
import type { Vault } from "../../vault/mod.ts";

/** One entry of the briefing. It lists the notes that meet all its conditions. */
export type Item = Config["briefing"]["items"][number];

/** The id of the item that looks for one file, today's daily note, instead of running a query. */
export const DAILY_NOTE = "daily-note";

/** Where a vault may keep a log of each session, named by its day. */
export const SESSION_LOGS = "AI/sessions";

const INBOX = "inbox";

const NO_CONDITIONS = { folder: [], tag: [], without_tag: [], property: {}, without_property: {}, due: [] };

/** The built-in items, then the user's. A user's item with the id of a built-in item replaces it in place. */
export function briefingItems(vault: Vault): Item[] {
  const { items, off } = vault.config.briefing;
  const byId = new Map<string, Item>();
  for (const item of [...builtInItems(vault), ...items]) byId.set(item.id, withInboxTitle(item, vault));
  return [...byId.values()].filter((item) => !off.includes(item.id));
}

/** A replaced inbox item keeps the built-in title. Other titles are not kept: they name conditions that may be gone. */
function withInboxTitle(item: Item, { messages }: Vault): Item {
  return item.id === INBOX ? { ...item, title: item.title ?? messages.briefing.titles.inbox } : item;
}

function builtInItems({ config, messages }: Vault): Item[] {
  const { titles } = messages.briefing;
  const items: (Partial<Item> & { id: string })[] = [
    { id: DAILY_NOTE, title: titles.dailyNote, folder: ["Inbox"] },
    { id: INBOX, title: titles.inbox, folder: ["Inbox"], without_property: { type: "daily" } },
    { id: "needs-review", title: titles.needsReview, tag: ["needs-review"] },
    { id: "review", title: titles.review, tag: ["review"], without_tag: ["review-done"] },
    {
      id: "pending-review",
      title: titles.pendingReview,
      folder: config.rulebook.folders,
      property: { status: "pending-review" },
    },
    { id: "sessions", title: titles.sessions, folder: [SESSION_LOGS], name: "{date}*" },
  ];
  return items.map((item) => ({ ...NO_CONDITIONS, ...item }));
}

/** Why an item failed: a file or folder, and what is wrong with it. */
export function fileFailure(path: string, error: unknown): LocalizedError {
  return new LocalizedError((messages) => `${path}: ${whyUnreadable(error, messages)}`);
}
