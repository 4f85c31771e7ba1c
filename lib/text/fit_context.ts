/** A part of a message. The head, which carries the count, is always shown; the lines as far as there is room. */
export interface Section {
  head: string;
  lines?: string[];
}

/** The budget of one hook's context. */
const MAX_LINES = 40;
const MAX_CHARACTERS = 4000;

const NOTE_ROOM = 36;

/** Makes text from notes safe to show: one line, no control or direction characters, at most `limit` long. */
export function oneLine(text: string, limit = 600): string {
  // deno-lint-ignore no-control-regex
  const line = text.slice(0, limit + 1).replace(/[\0-\x1F\x7F-\x9F\u2028-\u202E\u2066-\u2069]+/g, " ");
  return text.length > limit ? `${line.slice(0, limit - 1).replace(/[\uD800-\uDBFF]$/, "")}…` : line;
}

/** Renders sections within the budget. They take lines in turns, so a long one never crowds out a later one. */
export function fitContext(sections: Section[], leftOut: (count: number) => string): string {
  const kept = sections.length > MAX_LINES ? sections.slice(0, MAX_LINES - 1) : sections;
  const all = kept.length < sections.length ? [...kept, { head: leftOut(sections.length - kept.length) }] : kept;
  const parts = all.map(({ head, lines = [] }) => ({ head: oneLine(head), lines, shown: [] as string[] }));
  const cost = () => parts.reduce((sum, { head, lines }) => sum + head.length + 1 + (lines.length && NOTE_ROOM), 0);
  if (cost() > MAX_CHARACTERS) {
    for (const part of parts) part.head = oneLine(part.head, Math.floor(MAX_CHARACTERS / parts.length) - NOTE_ROOM - 1);
  }
  let characters = MAX_CHARACTERS - cost();
  let room = MAX_LINES - parts.length;
  for (let round = 0; round < MAX_LINES; round++) {
    for (const { lines, shown } of parts) {
      if (room === 0 || shown.length < round || round >= lines.length) continue;
      const line = oneLine(lines[round]);
      if (line.length >= characters) continue;
      shown.push(line);
      characters -= line.length + 1;
      room--;
    }
  }
  return parts.flatMap(({ head, lines, shown }) => [
    shown.length < lines.length ? `${head} ${leftOut(lines.length - shown.length)}` : head,
    ...shown,
  ]).join("\n");
}

/** Renders sections whole, for a terminal. */
export function renderSections(sections: Section[]): string {
  return sections.flatMap(({ head, lines = [] }) => [head, ...lines]).map((line) => oneLine(line, 2000)).join("\n");
}

/** List entries under a head. */
export function bullets(lines: readonly string[]): string[] {
  return lines.map((line) => `- ${line}`);
}
