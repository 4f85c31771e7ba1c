import { isInstruction } from "../../instructions/instruction_files.ts";
import { callDamage } from "../../links/call_damage.ts";
import { describeDeadLink } from "../../links/describe_dead_link.ts";
import { type DeadLink, isLikelyMistake } from "../../links/link_index.ts";
import type { EventOf } from "../../protocol/event.ts";
import type { Reply } from "../../protocol/reply.ts";
import type { HookCall } from "../../protocol/run_hook.ts";
import type { Vault } from "../../vault/open_vault.ts";
import { statOf } from "../../vault/outgoing.ts";
import { HOOKS_FOLDER } from "../../vault/own_paths.ts";

/** Tells the agent which links its edit or command left dead. It informs and never blocks. */
export async function linksAfterCall({ vault, event }: HookCall<EventOf<"afterTool" | "toolFailed">>): Promise<Reply> {
  const { say, config } = vault;
  const damage = config.links.after_edit === "off" ? undefined : await callDamage(vault, event.call, event.cwd);
  if (!damage) return {};
  const { index, introduced = [], broken, uncertain = [] } = damage;
  const likelyOnly = config.links.after_edit === "likely";
  const groups: [DeadLink[], string][] = [
    [
      introduced.filter((dead) => (!likelyOnly || isLikelyMistake(dead, index)) && !checkerTells(vault, dead.file)),
      config.workflow.gates.includes("links") && !likelyOnly
        ? say(
          "dead link(s) in this edit. Fix them before you stop",
          "tote(r) Link(s) in dieser Änderung. Behebe sie vor dem Beenden",
        )
        : say(
          "dead link(s) in this edit. Fix typos; a link to a note yet to be written may stay",
          "tote(r) Link(s) in dieser Änderung. Behebe Tippfehler; ein Link auf eine geplante Notiz darf bleiben",
        ),
    ],
    [
      broken,
      say(
        "link(s) lost their target by this call. Update them, or restore the target",
        "Link(s) haben durch diesen Aufruf ihr Ziel verloren. Passe sie an oder stelle das Ziel wieder her",
      ),
    ],
    [
      likelyOnly ? [] : uncertain,
      say(
        "dead link(s) fit this command's wildcard, but may be older. Update those to notes that it took",
        "tote(r) Link(s) passen zum Platzhalter dieses Befehls, können aber älter sein. Passe die an, deren Notiz er entfernt hat",
      ),
    ],
  ];
  const context = groups.filter(([links]) => links.length > 0).map(([links, what]) => ({
    head: `${links.length} ${what}:`,
    lines: links.map((dead) => describeDeadLink(dead, damage.hint ? damage.hint(dead) : index.hint(dead), vault)),
  }));
  return { context };
}

/** The built-in checker reports the dead links of an instruction file after the same edit. */
function checkerTells(vault: Vault, path: string): boolean {
  return isInstruction(vault, path) && !vault.config.rulebook.off.includes("links") &&
    statOf(`${vault.root}/${HOOKS_FOLDER}/rulebook_check.mjs`) !== undefined;
}
