import { type HookEvent, toolInput } from "../protocol/event.ts";
import { parseOptions } from "../shell/options.ts";
import { readLine } from "../shell/read_line.ts";
import { fits, isLiteral, STAR } from "../shell/words.ts";
import { listPanes } from "./panes.ts";
import type { Watch } from "./watch_state.ts";

/**
 * The tmux sessions that a finished shell call started: those that its `new-session` names and that were made while it
 * ran. A person's session of the same name is older.
 */
export async function startedSessions(event: HookEvent, now: number): Promise<Watch["started"]> {
  const found: Watch["started"] = [];
  for (const { name, args } of readLine("bash", toolInput(event, "command"), event.cwd).commands) {
    const { operands, value } = parseOptions(args, "L S f c", { stop: true });
    const server = ["L", "S"].flatMap((flag) => value(flag) ? [`-${flag}`, value(flag) ?? ""] : []);
    for (const [index, verb] of name === "tmux" ? operands.entries() : []) {
      if (!/^new(?:-s\w*)?$/.test(verb) || (index > 0 && operands[index - 1] !== ";")) continue;
      const wanted =
        parseOptions(operands.slice(index + 1), "s n c x y e F t", { stop: true }).value("s")?.replace(/[.:]/g, "_") ??
          STAR;
      // tmux counts whole seconds, and the hook starts a moment after the call ends.
      const earliest = now - (event.duration_ms ?? 10_000) - (isLiteral(wanted) ? 5000 : 1500);
      const made = (await listPanes(server)).filter(({ session, createdAt }) =>
        fits(wanted, session) && createdAt >= earliest
      );
      found.push(...made.map(({ session, createdAt }) => ({ server, session, createdAt })));
    }
  }
  return found;
}
