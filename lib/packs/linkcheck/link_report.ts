import { describeDeadLink } from "../../links/describe_dead_link.ts";
import type { DeadLink, LinkIndex } from "../../links/link_index.ts";
import { splitTarget } from "../../markdown/split_target.ts";
import { withReasons } from "../../system/look.ts";
import { pathKey } from "../../system/paths.ts";
import type { Vault } from "../../vault/open_vault.ts";

/** From this many links to one target on, one line stands for them all. */
const MANY = 4;

/** The lines that `linkcheck` prints: the dead links, what could not be read, and the totals. */
export function linkReport(vault: Vault, index: LinkIndex, dead: DeadLink[], { all = false } = {}): string[] {
  const { say } = vault;
  const groups = new Map<string, DeadLink[]>();
  const grouped = dead.map((link) => {
    const key = link.note
      ? link.note + pathKey(link.target.slice(link.target.indexOf("#")))
      : pathKey(splitTarget(link).path.replace(/\.md$/i, ""));
    const group = groups.get(key) ?? [];
    groups.set(key, group);
    group.push(link);
    return { link, group };
  });
  const lines = grouped.flatMap(({ link, group }) => {
    const folded = !all && group.length >= MANY;
    if (folded && group[0] !== link) return [];
    const line = describeDeadLink(link, index.hint(link), vault);
    if (!folded) return [line];
    return [
      `${line} ${say(`and ${group.length - 1} more links to it`, `und ${group.length - 1} weitere Links dorthin`)}`,
    ];
  });
  const [files, headings, blocks] = ["file", "heading", "block"].map((kind) =>
    dead.filter((link) => link.kind === kind).length
  );
  const notes = index.notes().length;
  return [
    ...lines,
    ...withReasons(index.unreadable, vault.messages).map(({ path, reason }) =>
      `${path}: ${say("not checked", "nicht geprüft")} (${reason})`
    ),
    ...lines.length < dead.length ? [say("--all lists every link.", "--alle zeigt jeden Link.")] : [],
    say(
      `${dead.length} dead link(s) in ${notes} note(s): ${files} to files, ${headings} to headings, ${blocks} to blocks`,
      `${dead.length} tote(r) Link(s) in ${notes} Notiz(en): ${files} auf Dateien, ${headings} auf Überschriften, ${blocks} auf Blöcke`,
    ),
  ];
}
