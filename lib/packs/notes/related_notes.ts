import type { EventOf, Reply } from "../../protocol/mod.ts";
import {
  checkoutState,
  type Database,
  dropStateOfGoneWorktrees,
  openDatabase,
  type SessionStore,
  sessionStore,
} from "../../state/mod.ts";
import { DAY_MS, tryTo } from "../../system/mod.ts";
import { bullets } from "../../text/mod.ts";
import type { Vault } from "../../vault/mod.ts";
import { NOTES } from "./notes_format.ts";
import { plainlyMeantNotes } from "./rank_notes.ts";

/** An event, with the place and time at which it is answered. */
interface NotesCall {
  event: EventOf<"start" | "prompt">;
  vault: Vault;
  state: string;
  now: Date;
}

/** The notes that a session has been told of. */
type Session = SessionStore<{ named: string[] }>;

const MAX_NAMED = 3;
/** What is not read by then is left to the next start, or to `search`. */
const INDEXING_MS = 10_000;
const SESSION_DAYS = 30;

/** At a start, brings the index up to date. At a prompt, names the notes that it plainly concerns. */
export async function relatedNotes({ event, vault, state, now }: NotesCall): Promise<Reply> {
  // Without the list of what is private, any note may be.
  if (vault.lostSections.has("notes")) return event.kind === "start" ? { notices: [vault.messages.notes.paused] } : {};

  async function withIndex(work: (db: Database, session: Session) => Reply | Promise<Reply>): Promise<Reply> {
    const db = openDatabase(checkoutState(state, vault), NOTES);
    try {
      return await work(db, sessionStore(db, event.sessionId, () => ({ named: [] as string[] }), Date.now));
    } finally {
      db.close();
    }
  }
  if (event.kind === "prompt") return withIndex((db, session) => nameNotes(db, session, vault, event.prompt.text));

  const { refreshIndex } = await import("./refresh_index.ts");
  dropStateOfGoneWorktrees(state, vault, now.getTime());
  return withIndex((db, session) => {
    session.prune(now.getTime() - SESSION_DAYS * DAY_MS);
    // What the agent was told has left its context.
    if (event.source === "compact" || event.source === "clear") session.update((data) => data.named = []);
    // The briefing names the notes that cannot be read.
    const { left } = refreshIndex(db, vault, Date.now() + INDEXING_MS);
    return left > 0 ? { notices: [vault.messages.notes.notAllIndexed(left)] } : {};
  });
}

/** The index is as old as the session, so each note is looked at again before it is named. */
async function nameNotes(db: Database, session: Session, vault: Vault, prompt: string): Promise<Reply> {
  const meant = plainlyMeantNotes(db, prompt);
  if (meant.length === 0) return {};
  // Every setting of the section keeps something private. Without any, the parsers need not be loaded.
  const mayName = Object.values(vault.config.notes).some((list) => list.length > 0)
    ? (await import("./privacy.ts")).privacyOf(vault).mayName
    : (path: string) => tryTo(() => Deno.statSync(`${vault.root}/${path}`)).kind === "found";
  const paths = meant.filter(mayName).slice(0, MAX_NAMED);
  if (paths.length === 0) return {};

  const notYetNamed = session.update(({ named }) => {
    const fresh = paths.filter((path) => !named.includes(path));
    named.push(...fresh);
    return fresh;
  });
  return notYetNamed.length > 0
    ? { context: [{ head: vault.messages.notes.related, lines: bullets(notYetNamed) }] }
    : {};
}
