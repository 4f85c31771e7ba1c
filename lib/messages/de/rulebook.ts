import type { Messages } from "../en.ts";
import { counted, plural } from "../plural.ts";

export default {
  pendingReview: "status: pending-review — Freigabe steht aus",
  frontmatter: {
    broken: (line, cause) => `Frontmatter ist defekt bei Zeile ${line}: ${cause}`,
    unclosed: "dem Frontmatter fehlt das schließende ---",
    late: "Frontmatter beginnt nicht in Zeile 1",
    lacks: (fields) => `im Frontmatter ${plural(fields.length, "fehlt", "fehlen")} ${fields.join(", ")}`,
    dropsAgent: (fault) => `${fault} — der Client verwirft diesen Agenten`,
    ignoresFields: (fault) => `${fault} — der Client ignoriert alle Felder`,
    skillLacksDescription: "im Frontmatter fehlt description — der Agent wählt diesen Skill nur nach der ersten Zeile",
  },
  deadLink: (line, link) => `Zeile ${line}: toter Link ${link}`,
  deadLinkWithHint: (line, link, hint) => `Zeile ${line}: toter Link ${link} — meintest du [[${hint}]]?`,
  deadImport: (line, path) => `Zeile ${line}: @${path} — die importierte Datei fehlt`,
  circularImport: (line, path, circle) => `Zeile ${line}: @${path} — zirkulärer Import: ${circle.join(" → ")}`,
  orphan: "nichts lädt oder verlinkt diese Datei",
  duplicateName: (name, other) => `doppelter Name "${name}", auch in ${other} — einen umbenennen`,
  missingSkill: (name, folder) => `nennt den Skill "${name}", der in ${folder}/ fehlt`,
  overBudget: (characters, budget) =>
    `${characters} Zeichen, über dem Budget von ${budget} — Details in Regeln oder Skills auslagern`,

  checkFailed: (check, reason) => `Prüfung ${check} lief nicht: ${reason}`,
  fileNotChecked: (path, reason) => `${path} wurde nicht geprüft: ${reason}`,
  leadsNowhere: "eine symbolische Verknüpfung, die ins Leere führt",
  leadsOutside: "eine symbolische Verknüpfung, die aus dem Vault hinausführt",
  linkNotChecked: (file, line, link, unreadable) =>
    `${file}, Zeile ${line}: Der Link ${link} ließ sich nicht prüfen, weil ${unreadable} nicht lesbar ist`,
  skillNotChecked: (file, name, unreadable) =>
    `${file}: Der Skill "${name}" ließ sich nicht prüfen, weil ${unreadable} nicht lesbar ist`,
  orphanNotChecked: (file, unreadable) =>
    `${file}: Ob etwas diese Datei lädt oder verlinkt, ließ sich nicht prüfen, weil ${unreadable} nicht lesbar ist`,

  totals: (findings, checks) =>
    `${counted(findings, "Befund", "Befunde")} aus ${counted(checks, "Prüfung", "Prüfungen")}.`,
  // Other programs look for this wording, so it has no singular.
  nothingFound: (checks) => `Keine der ${checks} gelaufenen Prüfungen hat angeschlagen.`,
} satisfies Messages["rulebook"];
