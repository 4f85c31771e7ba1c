import type { Messages } from "../en.ts";
import type { Loss } from "../en/guard.ts";
import { counted } from "../plural.ts";
import { firstFew, withFullStop } from "../punctuation.ts";

function lost({ notes, otherFiles, places, atMost, linkedFrom }: Loss): string {
  if (notes + otherFiles === 0) return `alles in ${firstFew(places)}`;

  const amounts: string[] = [];
  if (notes > 0) amounts.push(counted(notes, "Notiz", "Notizen"));
  if (otherFiles > 0) amounts.push(counted(otherFiles, "Datei", "Dateien"));
  const links = linkedFrom > 0 ? ` (verlinkt in ${counted(linkedFrom, "anderen Notiz", "anderen Notizen")})` : "";
  return `${atMost ? "bis zu " : ""}${amounts.join(" und ")} in ${firstFew(places)}${links}`;
}

export default {
  destroysVault: "Dieser Aufruf zerstört den ganzen Vault.",
  destroysHome: "Dieser Aufruf zerstört den Benutzerordner.",
  destroysDrive: (drive) => `Dieser Aufruf zerstört das Laufwerk ${drive}.`,
  leaveToUser: "Wenn das gewollt ist, muss der Nutzer es selbst tun.",

  deletesNotes: (loss) => `Dieser Aufruf löscht ${lost(loss)}.`,
  deletesIfCdFails: (loss) => `Dieser Aufruf löscht ${lost(loss)}, falls sein cd fehlschlägt; verbinde beide mit &&.`,
  notAllCounted: (unreadable) =>
    `Nicht alles ließ sich zählen: ${firstFew(unreadable.map(({ path, reason }) => `${path} (${reason})`))}.`,
  deletesOutside: (paths) => `Dieser Aufruf löscht ${paths.join(", ")} außerhalb des Vaults.`,
  deletesUnknown: "Dieser Aufruf löscht Pfade, die erst beim Ausführen feststehen.",

  discardsWork: (verb) => `Dieser Aufruf verwirft nicht committete Änderungen, falls es welche gibt (git ${verb}).`,
  dropsCommits: (verb) => `Dieser Aufruf verwirft Commits, die es sonst vielleicht nirgends gibt (git ${verb}).`,
  rewritesHistory: (verb) => `Dieser Aufruf überschreibt oder löscht bereits gepushte Commits (git ${verb}).`,
  changesHooks: (what) => `Dieser Aufruf ändert Dateien, Konfiguration oder Registrierung der Hooks (${what}).`,

  createsInRoot: (path, allowed) =>
    `Dieser Aufruf legt ${path} auf der obersten Ebene des Vaults an. Dort ist nur erlaubt: ${allowed.join(", ")}. ` +
    "Lege die Datei in einen Ordner.",
  editsElsewhere: (path, allowed) =>
    `Dieser Aufruf ändert ${path}, aber Änderungen sind nur unter ${allowed.join(", ")} erlaubt.`,
  runsForbidden: (command) => `Dieser Aufruf führt \`${command}\` aus, was hier verboten ist.`,
  instead: (advice) => `Stattdessen: ${withFullStop(advice)}`,
  installsPackages: (command) => `Dieser Aufruf installiert Pakete (${command}).`,
  searchesVault:
    "Dieser Aufruf durchsucht den ganzen Vault samt .git und .obsidian. Nenne einen Ordner oder nutze `rg -t md`, das beide auslässt.",

  notChecked: (reason) => `Dieser Aufruf konnte nicht geprüft werden: ${withFullStop(reason)}`,
  policiesLost: (problems) =>
    "Dieser Aufruf ändert womöglich Dateien, und die Regeln unter `guard` lassen sich nicht lesen: " +
    withFullStop(problems.join("; ")),

  explain: {
    silent: "silent: Es gelten die Berechtigungen des Clients",
    readAs: (dialect) => `Als ${dialect} gelesen:`,
  },
} satisfies Messages["guard"];
