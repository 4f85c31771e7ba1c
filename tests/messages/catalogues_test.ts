import { CATALOGUES } from "../../lib/messages/catalogues.ts";
import { assert, equal, has } from "../support/assert.ts";
import { OUR_FOLDER } from "../support/install.ts";
import { machine } from "../support/machine.ts";
import { testRows } from "../support/rows.ts";
import { CONFIG, makeVault, write } from "../support/scratch.ts";

const PLURAL_IN_BRACKETS = /\((?:s|n|r|e|en)\)/;

/** Each entry of a catalogue by its dotted name. That of a function is its source, which has all of its wordings. */
function entryTexts(value, name = "") {
  if (typeof value !== "object") return [{ name, text: String(value) }];
  return Object.entries(value).flatMap(([key, inner]) => entryTexts(inner, name ? `${name}.${key}` : key));
}

/** A function's source without its list of parameters, which may well be `(n)`. */
const withoutParameters = (text) => text.replace(/^\([^)]*\)\s*=>/, "");

function bracketedPlurals(language) {
  const entries = entryTexts(CATALOGUES[language]);
  return entries.filter(({ text }) => PLURAL_IN_BRACKETS.test(withoutParameters(text))).map(({ name }) => name);
}

testRows("no message has a plural in brackets", bracketedPlurals, [
  ["in English", "en", []],
  ["in German, but for the one that users' scripts look for", "de", ["checker.summary"]],
]);

Deno.test("that one keeps its wording, and has no second", () => {
  equal(CATALOGUES.de.checker.summary("a.md", 1, 2), "Regelwerk-Prüfung nach a.md: Exit 1, 2 Befundzeile(n)");
});

/** Common words of the English messages that no German one has. */
const ENGLISH = /\b(?:the|is|are|not|and|for|your|read|run|works|created|removed|kept|would|unknown|mean)\b/i;

Deno.test("with `language: de`, these speak German", async (t) => {
  const pc = machine();
  const root = makeVault({ [CONFIG]: "language: de\n" });
  const speaksGerman = (name, args, ...phrases) =>
    t.step(name, async () => {
      const { stdout, stderr } = await pc.cli([...args, "--vault", root]);
      has(stdout + stderr, ...phrases);
      assert.doesNotMatch(
        (stdout + stderr).replaceAll(root, "").replaceAll(pc.home, "").replace(/`.*?`/g, ""),
        ENGLISH,
      );
    });

  await speaksGerman("doctor without an install", ["doctor"], "nicht installiert");
  await speaksGerman("a refused install", ["install", "--with", "gaurd"], 'ein Paket "gaurd" gibt es nicht');
  await speaksGerman(
    "install",
    ["install", "--with", "all"],
    "den Vault lesen",
    "angelegt: ",
    "Starte den Agenten neu",
  );
  await speaksGerman("a second install", ["install"], "auf dem neuesten Stand");
  await speaksGerman("doctor", ["doctor"], /guard +läuft/, "Alles in Ordnung.");

  Deno.removeSync(`${root}/${OUR_FOLDER}/rulebook-checker.cmd`);
  await speaksGerman(
    "doctor on a damaged install",
    ["doctor"],
    "rulebook-checker.cmd fehlt",
    /Führe `\S*vault-hooks install/,
  );
  await speaksGerman("uninstall", ["uninstall"], "entfernt: ", "Deine Konfiguration bleibt erhalten");

  write(root, { [CONFIG]: "language: de\nlinsk: {}\n" });
  await speaksGerman("a command's config error", ["linkcheck"], "unbekannter Schlüssel linsk; meintest du links?");
});
