import { parseNote } from "../../markdown/parse_note.ts";
import type { Unreadable } from "../../system/look.ts";
import { cleanFolder, within } from "../../system/paths.ts";
import type { Vault } from "../../vault/open_vault.ts";
import { readNote } from "../../vault/outgoing.ts";

/** What the latest session left for the next. */
export interface Handover {
  file: string;
  time: string;
  lines: string[];
}

const ENTRY = /^#+\s+Session:?\s+(\d{4}-\d\d-\d\d)(?:[ T,]+(\d\d?):(\d\d))?/i;
const FOR_NEXT = /(?:nächste|naechste|next)\w*\s+(?:session|sitzung|steps|schritte)|^#+\s+(?:offen|open)\b/i;

/** The parts for the next session of the newest entry in `SESSION_HANDOVER.md`, the one nearest to the root. */
export function readHandover({ root, config }: Vault, files: string[], unreadable: Unreadable[]): Handover | undefined {
  const excluded = within(config.briefing.exclude.map(cleanFolder));
  const [file] = files.filter((path) => /(?:^|\/)SESSION_HANDOVER\.md$/i.test(path) && !excluded(path)).sort((a, b) =>
    a.length - b.length
  );
  if (!file) return undefined;
  const { text, blocks } = parseNote(
    readNote(root, file, unreadable.some(({ path }) => path === file) ? [] : unreadable) ?? "",
  );
  const headings = blocks.filter(({ kind }) => kind === "heading").map((block) => ({
    ...block,
    title: text.slice(block.start, block.end).normalize(),
  }));
  const endOf = (index: number) =>
    headings.find(({ level }, at) => at > index && level <= headings[index].level)?.start ?? text.length;

  let [newest, time] = [-1, ""];
  headings.forEach(({ title }, index) => {
    const [, date, hour = "0", minute = "00"] = ENTRY.exec(title) ?? [];
    const its = `${date} ${hour.padStart(2, "0")}:${minute}`;
    if (date && its >= time) [newest, time] = [index, its];
  });
  if (newest < 0) return undefined;
  const end = endOf(newest);
  const lines = headings
    .flatMap((heading, index) =>
      index > newest && heading.start < end && FOR_NEXT.test(heading.title)
        ? text.slice(heading.end, endOf(index)).split("\n")
        : []
    )
    .map((line) => line.trimEnd()).filter((line) => !/^[-\s]*$/.test(line));
  return lines.length > 0 ? { file, time, lines } : undefined;
}
