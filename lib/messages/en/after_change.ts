import { counted, plural } from "../grammar.ts";

/** The checks of links and files after an edit or a command. */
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
  repairMove(broken: number, redirected: number) {
    const broke = `broke ${counted(broken, "link", "links")}`;
    const misled = `pointed ${counted(redirected, "link", "links")} at another file of the same name`;
    const effects = [...broken > 0 ? [broke] : [], ...redirected > 0 ? [misled] : []].join(" and ");
    return `This move ${effects}. To mend ${
      plural(broken + redirected, "it", "them all")
    }, run this once, before any other edit:`;
  },
  redirectedLinks: (count: number) =>
    plural(
      count,
      "1 link finds another file since this call. If that is not meant, give it a path, or choose another name:",
      `${count} links find another file since this call. If that is not meant, give them paths, or choose another name:`,
    ),
  redirectedLink: (link: string, finds: string, found: string) => `${link} (now ${finds}, before ${found})`,
  newFaults: (count: number) =>
    plural(
      count,
      "This call left 1 fault that Obsidian or a sync would trip over. Mend it:",
      `This call left ${count} faults that Obsidian or a sync would trip over. Mend them:`,
    ),
  settingsNotRead: (path: string, reason: string) =>
    `A check was left out, since ${path} could not be read: ${reason}.`,
  uncertainLinks: (count: number) =>
    plural(
      count,
      "1 dead link fits this command's wildcard, but may be older. Update it if the command took its note:",
      `${count} dead links fit this command's wildcard, but may be older. Update those to notes that it took:`,
    ),
  checksFailed: (reason: string) => `Links and files were not checked after this call: ${reason}.`,
  noteNotChecked: (path: string, reason: string) => `${path} was not checked: ${reason}.`,
  linksNotSearched: (path: string, reason: string, count: number) =>
    plural(
      count,
      `More links may be dead: ${path} could not be read (${reason}).`,
      `More links may be dead: ${count} files could not be read, among them ${path} (${reason}).`,
    ),
};
