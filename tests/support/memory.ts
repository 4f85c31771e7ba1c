import { DatabaseSync } from "node:sqlite";
import { equal } from "./assert.ts";
import { machine } from "./machine.ts";
import { makeVault, scratch } from "./scratch.ts";
import { transcript } from "./transcript.ts";

/** A vault with the memory pack, and ways to talk in it. */
export async function remembering(files = {}) {
  const [pc, root, state] = [machine(), makeVault(files), `${scratch()}/state`];
  await pc.install(root, "--with", "memory", "--state", state);
  const pathOf = (session) => `${pc.home}/.claude/projects/-vault/${session}.jsonl`;
  Deno.mkdirSync(`${pc.home}/.claude/projects/-vault`, { recursive: true });
  const event = (name, session, more) => ({
    hook_event_name: name,
    session_id: session,
    transcript_path: pathOf(session),
    ...more,
  });
  const fire = (...args) => pc.hook(root, "memory_capture", event(...args));
  const append = (session, text) => Deno.writeTextFileSync(pathOf(session), text, { append: true });
  const cli = (...words) => pc.cli(["memory", ...words, "--vault", root]);
  return {
    pc,
    root,
    state,
    pathOf,
    event,
    fire,
    append,
    cli,
    async talk(session, turns, options) {
      append(session, transcript(session, turns, options));
      equal((await fire("Stop", session)).silent, true);
    },
    json: async (...words) => JSON.parse((await cli(...words, "--json")).stdout),
    recall: async (prompt, session_id = "now") =>
      (await pc.hook(root, "memory_recall", { prompt, session_id })).context,
    /** The texts of a session's messages, straight from the file. */
    texts(session) {
      using db = new DatabaseSync(`${state}/memory.db`);
      return db.prepare("SELECT text FROM messages WHERE session = ? AND text != '' ORDER BY turn, id").all(session)
        .map(({ text }) => text);
    },
    bytes: () =>
      [...Deno.readDirSync(state)].map(({ name }) => Deno.readTextFileSync(`${state}/${name}`)).join("").toLowerCase(),
  };
}

/** A report that is long enough to be learned. */
export const REPORT =
  "Larch boards outlast spruce in raised beds because their resin resists rot; expect twelve years against four. " +
  "Line the inside with dimpled sheet, leave the bottom open, and lay wire mesh against voles before filling.";
