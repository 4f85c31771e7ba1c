import type { Messages } from "../en/mod.ts";

export default {
  related: "Notizen im Vault, um die es in dieser Anfrage gehen könnte:",
  paused:
    "Bis der Abschnitt notes der Konfiguration stimmt, wird keine Notiz indiziert oder genannt, denn er sagt, welche privat sind.",
  notAllIndexed: (count) => `Noch nicht indizierte Notizen: ${count}. Die nächste Sitzung macht damit weiter.`,
  noHits: "Keine Notiz passt.",
  notSearched: (path, reason) => `${path} wurde nicht durchsucht: ${reason}`,
  noSuchNote: (name) => `im Vault gibt es keine Notiz ${name}`,
  backlinks: (count, note) => `${count} ${count === 1 ? "Zeile verlinkt" : "Zeilen verlinken"} auf ${note}.`,
} satisfies Messages["notes"];
