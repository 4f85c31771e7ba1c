import { contentWords, languageOf, LETTERS, lowered, stemsOf, wordsOf } from "../language/words.ts";
import type { Skill } from "./read_skills.ts";

const MAX_SKILLS = 3;
const MAX_TERMS = 40;
/** How much a word counts in a skill's name, description and opening text. */
const WEIGHTS = [3, 1.5, 0.4];
/** The share of a prompt's weight that a skill has to cover, and of the best skill's score that another has to reach. */
const LEAST_COVER = 0.12;
const LEAST_OF_BEST = 0.45;
/** The share of a prompt's words that some skill has to know. */
const LEAST_KNOWN = 0.5;
/** Words of any request, which say nothing of its subject. */
const FILLER = new Set(
  "make get want need one another many last keep use like give tell know look go see way thing".split(" "),
);

/** The skills that fit a prompt, the best first: those whose trigger phrase it holds, then by BM25 over their words. */
export function route(skills: Skill[], prompt: string): Skill[] {
  const words = wordsOf(prompt.slice(0, 20_000));
  const spoken = ` ${words.join(" ")} `;
  const longestTrigger = ({ triggers }: Skill) =>
    Math.max(0, ...triggers.filter((phrase) => spoken.includes(` ${phrase} `)).map(({ length }) => length));
  const triggered = skills.filter(longestTrigger).sort((a, b) => longestTrigger(b) - longestTrigger(a));

  const terms = [...new Set(contentWords(words, languageOf(words)))].filter((word) => !FILLER.has(word)).slice(
    0,
    MAX_TERMS,
  );
  const countIn = counter(terms);
  const counts = skills.map(({ name, about, opening }) => [lowered(name), about, opening].map(countIn));
  const frequency = counts.map((fields) =>
    terms.map((_, term) => fields.reduce((sum, field, at) => sum + WEIGHTS[at] * Math.min(field[term], 3), 0))
  );
  const holders = terms.map((_, term) => frequency.filter((row) => row[term] > 0).length);
  // As if there were some more skills, so that a word means something even in a vault with only one.
  const idf = holders.map((count) => Math.log(1 + (skills.length + 10 - count) / (count + 1)));
  const total = idf.reduce((sum, value) => sum + value, 0);
  const known = holders.filter(Boolean).length / terms.length;

  const scored = skills.flatMap((skill, at) => {
    const row = frequency[at];
    const score = row.reduce((sum, count, term) => sum + idf[term] * count / (count + 1), 0);
    const [inName, inAbout] = counts[at];
    const declared = terms.filter((_, term) => inName[term] + inAbout[term] > 0).length;
    const matched = row.filter(Boolean).length;
    // One word in common is chance, unless it is the skill's name and nearly all that the prompt says.
    const fits = declared >= 2 || (declared > 0 && matched >= 3) ||
      (inName.some(Boolean) && (terms.length <= 2 || matched >= 2));
    return fits && known >= LEAST_KNOWN && score >= LEAST_COVER * Math.min(total, 20) &&
        !isRuledOut(skill, row, countIn)
      ? [{ skill, score }]
      : [];
  }).sort((a, b) => b.score - a.score);
  const fitting = scored.filter(({ score }) => score >= LEAST_OF_BEST * scored[0].score).map(({ skill }) => skill);
  return [...new Set([...triggered, ...fitting])].slice(0, MAX_SKILLS);
}

/** Whether the prompt has a word that the skill uses only to say what it is not for. */
function isRuledOut({ notFor }: Skill, row: number[], countIn: (text: string) => number[]): boolean {
  return notFor.some((topic) => countIn(topic).some((count, term) => count > 0 && row[term] === 0));
}

/** Makes a count of each term in a text, inflected or not. Only words that start like a term are stemmed. */
function counter(terms: string[]): (text: string) => number[] {
  const stems = terms.map(stemsOf);
  const starts = new Set([...terms, ...stems.flat()].map((word) => word.slice(0, word.length > 4 ? 4 : 3)));
  const umlauts = (start: string) => start.replace(/[aä]/g, "[aä]").replace(/[oö]/g, "[oö]").replace(/[uü]/g, "[uü]");
  const pattern = new RegExp(`(?<![${LETTERS}])(?:${[...starts].map(umlauts).join("|") || "(?!)"})[${LETTERS}]*`, "g");
  const termsOf = new Map<string, number[]>();
  return (text) => {
    const counts = terms.map(() => 0);
    for (const word of text.match(pattern) ?? []) {
      if (!termsOf.has(word)) {
        const own = stemsOf(word);
        termsOf.set(word, stems.flatMap((forms, term) => forms.some((stem) => own.includes(stem)) ? term : []));
      }
      for (const term of termsOf.get(word) ?? []) counts[term]++;
    }
    return counts;
  };
}
