import type { Messages } from "../en.ts";
import { shownCommand, shownUndo } from "../own_command.ts";
import { counted, plural } from "../plural.ts";

export default {
  step: {
    added: (path) => `zurückholen       ${path}`,
    changed: (path) => `wiederherstellen  ${path}`,
    removed: (path) => `entfernen         ${path}`,
    moved: (path, from) => `zurückschieben    ${from} -> ${path}`,
  },
  keepsNewerText: (line) => `${line} (neuerer Text bleibt erhalten)`,
  moreSteps: (count) => `und ${counted(count, "weitere Änderung", "weitere Änderungen")}; --dry-run zeigt alle`,
  interrupted: "Eine frühere Rücknahme wurde unterbrochen. Sie wird jetzt abgeschlossen:",
  question: "Zurücknehmen? [j/N]",
  yesWords: ["j", "ja", "y", "yes"],
  declined: "Es wurde nichts geändert.",
  needsYes: "Es wurde nichts geändert. Ohne Terminal ist keine Rückfrage möglich; bestätige mit --yes",
  turnOrSince: "gib entweder eine Runde oder --since an, nicht beides",
  contentMissing: "der Inhalt ist nicht mehr im Verlauf",

  leftHead: (count) => plural(count, "1 Datei bleibt, wie sie ist:", `${count} Dateien bleiben, wie sie sind:`),
  left: {
    changedSince: "Sie wurde seither geändert, und beide Änderungen passen nicht zusammen",
    goneSince: "Sie wurde seither gelöscht oder verschoben",
    occupied: "An ihrem früheren Platz liegt inzwischen eine andere Datei",
    irreversible: "Der Verlauf hat keine Kopie davon; sie zu löschen oder zu ersetzen wäre endgültig",
    unsure:
      "Die Änderung kann auch von dir oder einer anderen Session stammen. Mit --unsure wird auch sie zurückgenommen",
    unsafe: "An diesen Pfad darf eine Rücknahme nicht schreiben",
    blocked: "Etwas anderes steht ihr im Weg",
    notKept: (why) => `Ihr früherer Inhalt wurde nicht gesichert (${why})`,
    failed: (reason) => `Sie ließ sich nicht schreiben (${reason})`,
  },
  withOldVersion: (reason, command) => `${reason}. Die alte Fassung: ${command}`,

  nothingToDo: "Es gibt nichts zurückzunehmen.",
  get nothingDone() {
    return `Es wurde nichts zurückgenommen. Um weiter zurückzugehen, nenne eine Runde aus ${shownCommand("changes")}.`;
  },
  dryRun: (count) => `Probelauf: ${plural(count, "1 Änderung würde", `${count} Änderungen würden`)} zurückgenommen.`,
  done: (count, turn) =>
    `${counted(count, "Änderung", "Änderungen")} zurückgenommen. ${shownUndo(turn)} macht das rückgängig.`,
} satisfies Messages["undo"];
