import type { Messages } from "../en/mod.ts";
import { counted } from "../grammar.ts";
import { shownCommand, shownUndo } from "../own_command.ts";

const linksInFiles = (links: number, files: number) =>
  `${counted(links, "Link", "Links")} in ${counted(files, "Datei", "Dateien")}`;

export default {
  rewrote: (links, files) =>
    links > 0 ? `${linksInFiles(links, files)} angepasst.` : "Kein Link musste geändert werden.",
  wouldRewrite: (links, files) => `Anzupassen: ${linksInFiles(links, files)}. Es wurde nichts geschrieben.`,
  more: (count) => `… und ${count} weitere`,
  mentionsHead:
    "Diese Zeilen nennen womöglich einen alten Pfad. Obsidian verfolgt sie nicht, deshalb blieben sie unverändert; sieh sie dir an:",
  notSearched: (path, reason) => `${path} wurde nicht nach Links durchsucht: ${reason}.`,
  changedMeanwhile: (path) => `${path} wurde inzwischen geändert; die Links darin blieben deshalb, wie sie sind.`,
  finished: (words) => `Das unterbrochene Verschieben ist abgeschlossen: mv ${words}`,
  toUndo: (turn) => `Zum Zurücknehmen: ${shownUndo(turn)}`,
  get halfDone() {
    return `Ein Verschieben wurde unterbrochen und ist halb erledigt; manche Links sind deshalb tot. ${
      shownCommand("mv")
    } schließt es ab.`;
  },
  leftToHooks:
    "der Verlauf ist hier nur lesbar, wie in der Sandbox eines Agenten. Dort zeichnen die Hooks das Verschieben auf.",
  notRecorded: (reason) => `der Verlauf hat dieses Verschieben nicht aufgezeichnet: ${reason}`,

  needsOperands: "gib an, was wohin verschoben werden soll: mv VON... NACH",
  turnNeedsRepair: "--turn gehört zu --repair und steht ohne Pfade",
  needsPairs: "--pairs gehört zu --repair und braucht zu jedem alten Pfad einen neuen",
  wouldBreakSymlink: (path) =>
    `die symbolische Verknüpfung ${path} würde nicht mehr an ihr Ziel führen. Entferne sie vorher und lege sie danach neu an`,
  noMovesInTurn: "diese Runde hat keine Datei verschoben, die noch an ihrem neuen Ort liegt",
  outsideVault: (path) => `"${path}" liegt nicht im Vault`,
  wholeVault: "der Vault selbst lässt sich nicht verschieben",
  notFound: (path) => `${path} gibt es im Vault nicht. Falls es schon verschoben wurde, ergänze --repair`,
  ambiguous: (path, candidates) => `${path} passt auf mehrere: ${candidates}`,
  hidden: (path) => `Obsidian sieht ${path} nicht; kein Link kann dorthin führen`,
  symbolicLink: (path) => `${path} ist eine symbolische Verknüpfung. Verschiebe sie selbst und ergänze dann --repair`,
  otherExtension: (from, to, extension) =>
    `Obsidian würde ${from} als ${to} nicht mehr öffnen. Lass den Namen auf ${extension} enden, den eines Ordners auf /`,
  noFolder: (path) => `${path} ist kein Ordner`,
  samePlace: (path) => `${path} hat diesen Namen und Ort bereits`,
  intoItself: (path) => `${path} lässt sich nicht in sich selbst verschieben`,
  exists: (path) => `${path} gibt es schon; überschrieben wird nie`,
  badName: (name, flaw) => `"${name}" ist nicht verwendbar: ${flaw}`,
  longName: (bytes) => `ein Name darf höchstens ${bytes} Bytes lang sein`,
  movesWithFolder: (path, folder) => `${path} liegt in ${folder}, das ebenfalls verschoben wird`,
  sameTarget: (first, second, to) => `${first} und ${second} würden beide zu ${to}`,
  stillThere: (path) => `${path} ist noch da. --repair ist für bereits Verschobenes`,
  notArrived: (from, to) => `${from} wurde nicht nach ${to} verschoben. --repair ist für bereits Verschobenes`,
  repairedAlready: (from, to) =>
    `die Links für ${from} -> ${to} sind schon repariert. Ein zweites Mal würde sie zu einer anderen Notiz dieses Namens lenken`,
  noNote: (name) => `keine Notiz oder mehr als eine heißt ${name}; gib ihren Pfad an`,
  noHeading: (path, heading) => `${path} hat keine Überschrift "${heading}"`,
  badHeading: (text) => `"${text}" taugt nicht als Text einer Überschrift, zu der Links führen`,
  headingInOtherNote: "eine Überschrift lässt sich nur innerhalb ihrer Notiz umbenennen",
  noLinkFormat: (path, reason) => `das Linkformat des Vaults ist unbekannt: ${path}: ${reason}`,
  unreadable: (files) =>
    `nichts wurde verschoben, weil in Unlesbarem Links stehen können: ${files}. Mit --skip-unreadable geht es trotzdem`,
  cannotKeep: (file, link) => `nichts wurde geändert: keine Schreibweise von ${link} in ${file} fände die Datei`,
  cannotKeepHeading: (file, link) =>
    `nichts wurde geändert: ${link} in ${file} fände eine andere Überschrift gleichen Texts`,
  cannotRewrite: (file) =>
    `nichts wurde geändert: mit dem neuen Namen würden die Links in ${file} anders gelesen. Wähle einen anderen Namen`,
  get unfinished() {
    return `ein Verschieben läuft gerade oder wurde unterbrochen. ${shownCommand("mv")} ohne Pfade schließt es ab`;
  },
  stoppedMidway: (reason, planFile) =>
    `das Verschieben ist mittendrin stehen geblieben: ${reason}. Nichts ist verloren. ${
      shownCommand("mv")
    } ohne Pfade schließt es ab; um es aufzugeben, lösche ${planFile}`,
  badPlanFile: (planFile) =>
    `${planFile} ist beschädigt oder stammt von einer neueren Version. Lösche die Datei und führe ${
      shownCommand("linkcheck")
    } aus`,
} satisfies Messages["move"];
