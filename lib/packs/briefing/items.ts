import type { Config } from "../../config/config_schema.ts";
import type { Vault } from "../../vault/open_vault.ts";

/** A line of the briefing: the notes that meet all its conditions. */
export type Item = Config["briefing"]["items"][number];

/** The id of the item that is no query but one expected file. */
export const DAILY_NOTE = "daily-note";

const ANY = { folder: [], tag: [], without_tag: [], property: {}, without_property: {} };

/** The built-in items in their order, with the user's in their place or after them. */
export function briefingItems({ config, say }: Vault): Item[] {
  const builtIn: Item[] = [
    { ...ANY, id: DAILY_NOTE, title: say("Today's daily note", "Heutige Tagesnotiz"), folder: ["Inbox"] },
    {
      ...ANY,
      id: "inbox",
      title: say("Unsorted in the inbox", "Unsortiert in der Inbox"),
      folder: ["Inbox"],
      without_property: { type: "daily" },
    },
    { ...ANY, id: "needs-review", title: say("Tagged needs-review", "Mit Tag needs-review"), tag: ["needs-review"] },
    {
      ...ANY,
      id: "review",
      title: say("Tagged review, not yet done", "Mit Tag review, noch offen"),
      tag: ["review"],
      without_tag: ["review-done"],
    },
    {
      ...ANY,
      id: "pending-review",
      title: say("Rules awaiting approval (pending-review)", "Regeln ohne Freigabe (pending-review)"),
      folder: config.rulebook.folders,
      property: { status: "pending-review" },
    },
    {
      ...ANY,
      id: "sessions",
      title: say("Today's session logs", "Heutige Session-Logs"),
      folder: ["AI/sessions"],
      name: "{date}*",
    },
  ];
  const items = new Map([...builtIn, ...config.briefing.items].map((item) => [item.id, item]));
  return [...items.values()].filter(({ id }) => !config.briefing.off.includes(id));
}
