import { contentStems, cutWords, wordParts } from "../../lib/search/content_stems.ts";
import { stemOf } from "../../lib/text/stems.ts";
import { contentWords, languageOf } from "../../lib/text/stop_words.ts";
import { equal } from "../support/assert.ts";
import { testProperty, textsFrom } from "../support/fuzz.ts";

const texts = textsFrom(
  "der und the of war Häuser Ha\u0308user running camelCase XMLParser C++ F# snake_case café 東京タワー 한국어 ёлка . - _ + # ' [ … 😀",
);

testProperty(
  "token by token, a text has the stems that it has as a whole",
  { seed: 1, runs: 2000, inputs: [texts] },
  (text) => {
    const language = languageOf(cutWords(text));
    const words = contentWords([...cutWords(text), ...wordParts(text)], language);
    equal(contentStems(text).sort(), words.map((word) => stemOf(word, language)).sort());
  },
);
