import { counted, plural } from "../plural.ts";

/** The link check after an edit or a command. */
export default {
  introducedLinks: (count: number) =>
    `${
      counted(count, "dead link", "dead links")
    } in this edit. Fix typos; a link to a note yet to be written may stay:`,
  brokenLinks: (count: number) =>
    plural(
      count,
      "1 link lost its target by this call. Update it, or restore the target:",
      `${count} links lost their target by this call. Update them, or restore the target:`,
    ),
  uncertainLinks: (count: number) =>
    plural(
      count,
      "1 dead link fits this command's wildcard, but may be older. Update it if the command took its note:",
      `${count} dead links fit this command's wildcard, but may be older. Update those to notes that it took:`,
    ),
  linkCheckFailed: (reason: string) => `The links were not checked after this call: ${reason}.`,
  noteNotChecked: (path: string, reason: string) => `The links of ${path} were not checked: ${reason}.`,
  linksNotSearched: (path: string, reason: string, count: number) =>
    plural(
      count,
      `More links may be dead: ${path} could not be read (${reason}).`,
      `More links may be dead: ${count} files could not be read, among them ${path} (${reason}).`,
    ),
};
