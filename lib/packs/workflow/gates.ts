import type { Config } from "../../config/config_schema.ts";
import { reasonOf } from "../../messages/localized_error.ts";
import type { HookEvent } from "../../protocol/event.ts";
import type { Reply } from "../../protocol/reply.ts";
import { matchGlobs } from "../../system/match_globs.ts";
import { bullets, type Section } from "../../text/fit_context.ts";
import { openTasks } from "./apply_rules.ts";
import { openRepository } from "./git.ts";
import { docsMap } from "./rules.ts";
import { looksSecret } from "./save_checks.ts";
import { someOf, withSkill, type Work } from "./session.ts";
import { countFired } from "./stats.ts";
import { stampOf } from "./track_changes.ts";

type GateName = Config["workflow"]["gates"][number];
/** Tests one condition, and says what to do if it does not hold. `earlier` names the gates that have objected. */
type Gate = (work: Work, earlier: GateName[]) => Promise<Required<Section>> | Required<Section>;

const MAX_BLOCKS = 2;

/** The gates after the loop, in their order. One objects if its section has lines. */
const GATES: Record<GateName, Gate> = {
  async commit({ vault: { root, say }, store }) {
    const repository = await openRepository(root);
    const dirty = await repository?.isBusy() ? undefined : await repository?.status();
    // What autosave has left to the user is not the agent's to commit.
    const own = store.read().changes.filter(([path, { stamp, shared, saved }]) =>
      dirty?.has(path) && stamp === stampOf(root, path) && !shared && !saved && !looksSecret(root, path)
    );
    return {
      head: say("Commit your changes, and only these.", "Committe deine Änderungen, und nur diese."),
      lines: own.map(([path]) => path),
    };
  },
  async docs({ vault, store, now }) {
    const { root, say, config } = vault;
    const repository = await openRepository(root);
    const committed = await repository?.committedSince(now - config.workflow.docs_hours * 3_600_000);
    const recent = new Set([...committed ?? [], ...(await repository?.status())?.keys() ?? []]);
    const own = store.read().changes.map(([path]) => path).filter((path) => recent.has(path));
    const lines = docsMap(vault).flatMap(([code, docs]) => {
      const changed = own.filter(matchGlobs(code));
      return changed.length > 0 && ![...recent].some(matchGlobs(docs)) ? `${docs.join(", ")} ← ${someOf(changed)}` : [];
    });
    return {
      head: say(
        "Code changed and its docs did not: update them.",
        "Code wurde geändert, seine Doku nicht: Aktualisiere sie.",
      ),
      lines,
    };
  },
  async links(work) {
    const head = work.vault.say(
      "Fix the dead links and rulebook findings that you left.",
      "Behebe die toten Links und Regelwerk-Befunde, die du hinterlassen hast.",
    );
    return { head, lines: await (await import("./left_behind.ts")).leftBehind(work) };
  },
  tasks(work, earlier) {
    const tasks = work.store.update((session) => openTasks(work, session)).filter(({ id }) =>
      !(earlier.includes("docs") && id.startsWith("docs:"))
    );
    return {
      head: work.vault.say("Do these tasks before you stop.", "Erledige diese Aufgaben vor dem Beenden."),
      lines: tasks.map(({ text }) => text),
    };
  },
};

/** Decides whether the agent may stop, and gives all reasons why not in one message. */
export async function stopGates(work: Work, event: HookEvent): Promise<Reply> {
  const { vault, store } = work;
  if (event.kind !== "stop" || event.hasBackgroundWork) return {};
  const { context, notices } = loopGate(work, event.answer);
  const inLoop = context.length > 0;
  const objected: GateName[] = [];
  const wanted = store.read().changes.length > 0 ? vault.config.workflow.gates : [];
  for (const name of (Object.keys(GATES) as GateName[]).filter((name) => wanted.includes(name))) {
    try {
      const { head, lines } = await GATES[name](work, objected);
      if (lines.length === 0) continue;
      objected.push(name);
      const count = inLoop
        ? 1
        : store.update(({ blocks }) => (blocks.push(name), blocks.filter((other) => other === name).length));
      if (count <= MAX_BLOCKS) {
        context.push({ head: `${withSkill(vault, name, head)} (${lines.length})`, lines: bullets(lines) });
        countFired(work, "gate", name);
      } else if (count === MAX_BLOCKS + 1) {
        const left = lines[0] + (lines.length > 1 ? ` (+${lines.length - 1})` : "");
        notices.push(vault.say(
          `The agent was asked twice, and may now stop. The ${name} gate still finds: ${left}`,
          `Der Agent wurde zweimal erinnert und darf nun aufhören. Die Prüfung ${name} findet noch: ${left}`,
        ));
        if (name === "links") await (await import("./left_behind.ts")).letGo(work);
      }
    } catch (error) {
      notices.push(
        `${vault.say(`The gate ${name} could not run`, `Die Prüfung ${name} lief nicht`)}: ${reasonOf(error)}`,
      );
    }
  }
  return { context, notices };
}

/** Starts the loop for a prompt that asks for it, and ends it for any other. */
export function startLoop({ vault: { config: { workflow }, say }, store }: Work, prompt: string): Section[] {
  const starts = workflow.loop && /^\s*ralph:/i.test(prompt);
  store.update((session) => session.round = Number(starts));
  const head = say(
    `Work until the whole task is done, then end your answer with ${workflow.loop_marker}. You have ${workflow.loop_rounds} rounds.`,
    `Arbeite, bis die ganze Aufgabe erledigt ist, und beende deine Antwort dann mit ${workflow.loop_marker}. Du hast ${workflow.loop_rounds} Runden.`,
  );
  return starts ? [{ head }] : [];
}

function loopGate(work: Work, answer: string): { context: Section[]; notices: string[] } {
  const { say, config: { workflow: { loop, loop_marker: marker, loop_rounds: rounds } } } = work.vault;
  const round = work.store.update((session) => {
    const next = loop && session.round > 0 && !answer.includes(marker) ? session.round + 1 : 0;
    session.round = next > rounds ? 0 : next;
    return next;
  });
  if (round === 0) return { context: [], notices: [] };
  if (round > rounds) {
    return {
      context: [],
      notices: [
        say(
          `The loop ended after ${rounds} rounds without ${marker}.`,
          `Die Schleife endete nach ${rounds} Runden ohne ${marker}.`,
        ),
      ],
    };
  }
  countFired(work, "gate", "loop");
  const head = say(
    `Round ${round} of ${rounds}: go on with the task. When all is done, end your answer with ${marker}.`,
    `Runde ${round} von ${rounds}: Arbeite weiter. Wenn alles erledigt ist, beende deine Antwort mit ${marker}.`,
  );
  return { context: [{ head }], notices: [] };
}
