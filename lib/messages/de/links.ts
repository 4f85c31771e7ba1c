import type { Messages } from "../en/mod.ts";
import { counted, plural } from "../grammar.ts";

export default {
  missing: { heading: "Überschrift fehlt", block: "Block fehlt", view: "Ansicht fehlt" },
  didYouMean: (target) => `meintest du [[${target}]]?`,
  withMoreLinks: (line, count) => `${line} und ${counted(count, "weiterer Link", "weitere Links")} dorthin`,
  notChecked: (path, reason) => `${path}: nicht geprüft (${reason})`,
  mayBeInUnreadableFolder: "Eine scheinbar fehlende Datei kann in einem Ordner liegen, der sich nicht lesen ließ.",
  allListsEveryLink: "--alle zeigt jeden Link.",
  totals: ({ links, notes, files, headings, blocks, views }) =>
    `${counted(links, "toter Link", "tote Links")} in ${counted(notes, "Notiz", "Notizen")}: ` +
    `${files} auf ${plural(files, "eine Datei", "Dateien")}, ` +
    `${headings} auf ${plural(headings, "eine Überschrift", "Überschriften")}, ` +
    `${blocks} auf ${plural(blocks, "einen Block", "Blöcke")}` +
    (views > 0 ? `, ${views} auf ${plural(views, "eine Ansicht", "Ansichten")}` : ""),
} satisfies Messages["links"];
