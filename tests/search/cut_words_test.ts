import { cutWords, wordParts } from "../../lib/search/content_stems.ts";
import { testRows } from "../support/rows.ts";

testRows("cutWords()", cutWords, [
  ["cuts Chinese into pairs", "雨水箱", ["雨水", "水箱"]],
  ["and Thai", "ภาษา", ["ภา", "าษ", "ษา"]],
  ["finds a Latin word among them", "用rsync备份", ["用", "rsync", "备份"]],
  ["composes Korean", "예산을".normalize("NFD"), ["예산", "산을"]],
  ["takes wide letters and narrow kana for the usual ones", "ＰＤＦ ﾃｽﾄ", ["pdf", "テス", "スト"]],
  ["takes accents off", "Ma\u0301laga Tromsø Łódź", ["malaga", "tromso", "lodz"]],
  ["leaves German letters and й", "Größe мой", ["größe", "мой"]],
  ["spells out the signs of a name", "C++, F# and a#b", ["cplusplus", "fsharp", "and", "a", "b"]],
]);

testRows("wordParts()", wordParts, [
  ["of camelCase", "a loadHarvest XMLParser", ["load", "harvest", "xml", "parser"]],
  ["none of plain words", "Plain WORDS", []],
  ["characters that may be words", "猫は", ["猫"]],
]);
