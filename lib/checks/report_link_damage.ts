import { isInstruction } from "../instructions/instruction_files.ts";
import { describeDeadLink } from "../links/describe_dead_link.ts";
import { isLikelyMistake, type LinkIndex } from "../links/link_index.ts";
import { readRecord } from "../protocol/install_record.ts";
import type { Reply } from "../protocol/reply.ts";
import { withReasons } from "../system/look.ts";
import type { Section } from "../text/fit_context.ts";
import type { Vault } from "../vault/open_vault.ts";
import type { LinkDamage } from "./link_damage.ts";

/** What the agent hears of dead links, and the user of notes that could not be searched for them. */
export function reportLinkDamage(vault: Vault, damage: LinkDamage | undefined): Reply {
  if (!damage) return {};
  const { index } = damage;
  const say = vault.messages.afterChange;
  const likelyOnly = vault.config.links.after_edit === "likely";
  const introduced = damage.introduced
    .filter((dead) => !likelyOnly || isLikelyMistake(dead, index))
    .filter((dead) => !checkerTellsOf(vault, dead.file));
  const uncertain = likelyOnly ? [] : damage.uncertain;

  const sections: Required<Section>[] = [
    {
      head: say.introducedLinks(introduced.length),
      lines: introduced.map((dead) => describeDeadLink(dead, index.hint(dead), vault)),
    },
    {
      head: say.brokenLinks(damage.broken.length),
      lines: damage.broken.map((dead) => describeDeadLink(dead, hintForBroken(dead, index), vault)),
    },
    {
      head: say.uncertainLinks(uncertain.length),
      lines: uncertain.map((dead) => describeDeadLink(dead, undefined, vault)),
    },
  ];
  return { context: sections.filter((section) => section.lines.length > 0), notices: unreadableNotices(vault, damage) };
}

function unreadableNotices({ messages }: Vault, damage: LinkDamage): string[] {
  const say = messages.afterChange;
  if (damage.unchecked.length > 0) {
    return withReasons(damage.unchecked, messages).map(({ path, reason }) => say.noteNotChecked(path, reason));
  }
  const unread = withReasons(damage.index.unreadable, messages);
  return unread.length > 0 ? [say.linksNotSearched(unread[0].path, unread[0].reason, unread.length)] : [];
}

/** Of a file that is gone, a merely similar name would be another note. */
function hintForBroken(dead: LinkDamage["broken"][number], index: LinkIndex): string | undefined {
  return dead.kind === "file" ? dead.movedTo?.replace(/\.md$/i, "") : index.hint(dead);
}

/** The built-in checker reports the dead links of an instruction file after the same call. */
function checkerTellsOf(vault: Vault, path: string): boolean {
  if (!isInstruction(vault, path) || vault.config.rulebook.off.includes("links")) return false;
  const record = readRecord(vault);
  return record !== undefined && record.checker === undefined;
}
