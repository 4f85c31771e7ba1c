// Fingerprints are stored in users' databases. If one of these values changes, old entries are missed.
import { fingerprint } from "../../lib/text/fingerprint.ts";
import { testRows } from "../support/rows.ts";

testRows("fingerprint() keeps its values", fingerprint, [
  ["the empty text", "", "ztntfp0"],
  ["one letter", "a", "1r9wi7gupx80w"],
  ["a sentence", "Water the beans on Monday.", "10bdkb1mqs7dx"],
  ["text beyond ASCII", "Größe заметка 🙂", "1nx9yw517d673e"],
  ["a long text", "x".repeat(10_000), "wxz5l1jky0yu"],
]);
