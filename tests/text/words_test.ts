import { wordsOf } from "../../lib/text/words.ts";
import { testRows } from "../support/rows.ts";

testRows("wordsOf() finds lowered words", wordsOf, [
  ["between punctuation", "Don't re-run_it 2×", ["don", "t", "re", "run", "it", "2"]],
  ["with composed umlauts", "Gro\u0308ße", ["größe"]],
  ["with е for ё", "Ёлка", ["елка"]],
  ["in East Asian scripts", "日本語、한국어", ["日本語", "한국어"]],
  ["none in emoji and dashes", "🙂 —", []],
]);
