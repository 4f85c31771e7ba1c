import type { Messages } from "../en.ts";
import { shownCommand } from "../own_command.ts";
import { counted } from "../plural.ts";

const notes = (count: number) => counted(count, "Notiz", "Notizen");
const files = (count: number) => counted(count, "Datei", "Dateien");
const kinds = { added: "angelegt", changed: "geändert", removed: "gelöscht", moved: "verschoben" };

export default {
  failed: (reason) =>
    `Der Verlauf (history) ist fehlgeschlagen; was jetzt geschieht, lässt sich womöglich nicht zurücknehmen: ${reason}. Bitte ${
      shownCommand("doctor")
    } ausführen.`,
  snapshotUnfinished: (count) =>
    `Der Verlauf hat ${files(count)} noch nicht gesichert. ${shownCommand("install")} holt das nach.`,
  alarm: {
    removed: (count, names) => `Dieser Aufruf hat ${notes(count)} gelöscht: ${names}.`,
    emptied: (count, names) => `Dieser Aufruf hat ${notes(count)} geleert: ${names}.`,
    replaced: (count, names) => `Dieser Aufruf hat den Text von ${notes(count)} ersetzt: ${names}.`,
    cutDown: (count, names) => `Dieser Aufruf hat ${notes(count)} um etwa die Hälfte oder mehr gekürzt: ${names}.`,
    removedAttachment: (count, names) => `Dieser Aufruf hat ${counted(count, "Anhang", "Anhänge")} gelöscht: ${names}.`,
    removedFile: (count, names) =>
      `Dieser Aufruf hat ${counted(count, "andere Datei", "andere Dateien")} gelöscht: ${names}.`,
    others: {
      added: (count, names) => `Dieser Aufruf hat ${notes(count)} angelegt: ${names}.`,
      changed: (count, names) => `Dieser Aufruf hat ${notes(count)} geändert: ${names}.`,
      removed: (count, names) => `Dieser Aufruf hat ${notes(count)} gelöscht, die er nennt: ${names}.`,
      moved: (count, names) => `Dieser Aufruf hat ${notes(count)} verschoben: ${names}.`,
    },
    notKept: (count, names) => `Von ${files(count)} darunter hat der Verlauf keine Kopie: ${names}.`,
    unsure:
      "Ob das wirklich der Aufruf des Agenten war, ist nicht sicher: Es kann auch der Nutzer oder eine andere Session gewesen sein.",
    toAgent: (command) => `Falls das nicht gewollt war, nimm es mit \`${command}\` zurück und sag es dem Nutzer.`,
    askUser: "Falls das nicht gewollt war, sag es dem Nutzer; er kann es zurücknehmen. Nimm es nicht selbst zurück.",
    toUser: (command) => `So nimmst du es zurück: \`${command}\``,
  },
  counts: (counts) =>
    Object.entries(counts).filter(([, count]) => count > 0)
      .map(([kind, count], index) => `${index === 0 ? files(count) : count} ${kinds[kind as keyof typeof kinds]}`)
      .join(", "),
  turnSummary: (turn, counts, options) =>
    `Runde ${turn}: ${counts}. ${shownCommand(`changes ${turn}${options}`)} zeigt es, ${
      shownCommand(`undo ${turn}${options}`)
    } nimmt es zurück.`,
  unsureSummary: (turn, count, options) =>
    `Runde ${turn}: Bei ${files(count)} ist unklar, von wem die Änderung stammt. ${
      shownCommand(`changes ${turn}${options}`)
    } zeigt es.`,
  madeRoom: (count) =>
    `Der Verlauf ist voll und hat ${
      counted(count, "ältere Runde", "ältere Runden")
    } verworfen. history.max_total_mb legt seine Größe fest.`,
  wasUndone: (count) =>
    `Frühere Änderungen an ${
      files(count)
    } wurden zurückgenommen. Lies neu, bevor du dich darauf verlässt, und wiederhole die Änderungen nur auf Wunsch:`,
  undone: {
    added: (path) => `${path} ist wieder da`,
    changed: (path) => `${path} wurde wiederhergestellt`,
    removed: (path) => `${path} wurde entfernt`,
    moved: (path, from) => `${from} liegt wieder unter ${path}`,
  },

  get noHistory() {
    return `dieser Vault hat keinen Verlauf. ${shownCommand("install --with history")} legt ihn an`;
  },
  noSuchTurn: (name) => `es gibt weder eine Runde noch einen Aufruf ${name}; ${shownCommand("changes")} zeigt alle`,
  outsideVault: (path) => `${path} liegt nicht im Vault`,
  noChanges: "Es sind keine Änderungen verzeichnet.",
  noChangesThere: "Solche Änderungen sind nicht verzeichnet.",
  badLimit: "--limit braucht eine ganze Zahl über 0",
  olderTurns: (count) => `${counted(count, "ältere Runde fehlt", "ältere Runden fehlen")} hier; --limit zeigt mehr.`,
  turnTitle: (turn, time, label) => `Runde ${turn}, ${time}: ${label}`,
  labels: {
    agent: (words) => words ? `„${words}“` : "ohne Eingabe",
    move: (words) => `mv ${words}`,
    outside: () => "Änderungen von außen",
    undo: (turns) => `Rücknahme von Runde ${turns}`,
  },
  fromOutside: (count) => `${count} von außen`,
  onlyFolders: "nur Ordner",
  kinds,
  marks: {
    outside: "von außen",
    unsure: "Urheber unklar",
    undone: "zurückgenommen",
    overwrote: "über eine vorhandene Datei",
    call: (calls) => `Aufruf ${calls}`,
  },
  notKept: {
    off: "das Paket history war nicht installiert",
    pending: "noch nicht gelesen",
    secret: "könnte Schlüssel enthalten",
    excluded: "in der Konfiguration ausgenommen",
    tooLarge: "größer als history.max_file_mb",
    noRoom: "kein Platz innerhalb von history.max_total_mb",
    placeholder: "liegt nur in der Cloud",
    unreadable: "nicht lesbar",
    forgotten: "auf Wunsch vergessen",
    generated: "ein Ordner mit Tausenden erzeugter Dateien",
  },
  noDifferences: {
    notKept: (why) => `Der Inhalt wurde nicht gesichert (${why}).`,
    binary: "Das ist kein Text.",
    tooLong: "Es sind zu viele Unterschiede, um sie zu zeigen.",
  },
  page: {
    language: "de",
    title: (vault) => `Änderungen in ${vault}`,
    made: (time) => `Stand: ${time}. Entfernter Text ist durchgestrichen, neuer unterstrichen.`,
    openInObsidian: "In Obsidian öffnen",
    undoTurn: "Diese Runde zurücknehmen:",
    undoFile: "Nur diese Datei:",
    moreFiles: (count, turn) => `Und ${count} mehr: ${shownCommand(`changes ${turn}`)} zeigt alle.`,
    written: (path) => `${path} wurde geschrieben`,
    notOurs: (path) => `${path} gibt es schon, und es ist keine Seite von vault-hooks. Die Datei bleibt unverändert`,
  },

  noOldVersion: (path, turn) => `der Verlauf hat keine Fassung von ${path} aus der Zeit vor ${turn}`,
  pathOrBefore: "gib einen Pfad oder --before DATUM an",
  badDate: "--before braucht ein Datum der Form JJJJ-MM-TT",
  forgotPath: (changes, present) =>
    `Vergessen: ${counted(changes, "Änderung", "Änderungen")} und der aktuelle Inhalt von ${files(present)}. ` +
    "Sobald sich eine Datei ändert, wird sie wieder gesichert, außer sie steht in history.exclude.",
  forgotTurns: (count) => `${counted(count, "Runde", "Runden")} vergessen.`,
  lingersInLog: "vergessen, aber der Text bleibt im Write-Ahead-Log, bis die laufenden Hooks enden",

  progress: (done, total) => `Erste Sicherung: ${done} von ${files(total)}`,
  status: (kept, turns, megabytes, limit) =>
    `Verlauf: ${files(kept)} und ${counted(turns, "Runde", "Runden")} sind gesichert, in ${
      megabytes.replace(".", ",")
    } von höchstens ${limit} MB.`,
  unprotected: (count, why, names) => `Nicht geschützt (${why}), ${count}: ${names}`,
  noSnapshot: "der Verlauf hat den Vault noch nicht vollständig gesichert",
} satisfies Messages["history"];
