import type { EventOf } from "../../protocol/event.ts";
import { parseOptions } from "../../shell/options.ts";
import { readLine } from "../../shell/read_line.ts";
import { fits, isLiteral, withWildcards } from "../../shell/words.ts";
import { listPanes } from "./panes.ts";
import type { Watch } from "./watch_state.ts";

/**
 * The tmux sessions and panes that a finished shell call started. A session is one that its `new-session` names and that
 * was made while it ran: a person's session of the same name is older. Of a session that was there, only new panes count.
 */
export async function startedSessions(
  event: EventOf<"afterTool" | "toolFailed">,
  now: number,
): Promise<Watch["started"]> {
  const found: Watch["started"] = [];
  for (const { name, args } of readLine("bash", event.call.subject, event.cwd).commands) {
    const { operands, value } = parseOptions(args, "L S f c", { stop: true });
    const server = ["L", "S"].flatMap((flag) => value(flag) ? [`-${flag}`, value(flag) ?? ""] : []);
    for (const [index, verb] of name === "tmux" ? operands.entries() : []) {
      if (index > 0 && operands[index - 1] !== ";") continue;
      if (/^new(?:-s\w*)?$/.test(verb)) {
        const wanted = parseOptions(operands.slice(index + 1), "s n c x y e F t", { stop: true }).value("s")?.replace(
          /[.:]/g,
          "_",
        ) ?? withWildcards("*");
        // tmux counts whole seconds, and the hook starts a moment after the call ends.
        const earliest = now - (event.durationMs ?? 10_000) - (isLiteral(wanted) ? 5000 : 1500);
        const made = (await listPanes(server)).filter(({ session, createdAt }) =>
          fits(wanted, session) && createdAt >= earliest
        );
        found.push(...made.map(({ sessionKey }) => ({ server, key: sessionKey, at: now })));
      } else if (/^(?:new-?w|split)/.test(verb) && event.kind === "afterTool") {
        // Panes are numbered in the order in which they are made.
        const [newest] = (await listPanes(server)).filter(({ key }) => !found.some((entry) => entry.key === key))
          .sort((a, b) => Number(b.id.slice(1)) - Number(a.id.slice(1)));
        if (newest) found.push({ server, key: newest.key, at: now });
      }
    }
  }
  return found;
}
