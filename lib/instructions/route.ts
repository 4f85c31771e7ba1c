import { isChore, isFiller } from "../text/common_words.ts";
import { stemOf, stemsOf } from "../text/stems.ts";
import { contentWords, languageOf } from "../text/stop_words.ts";
import { LETTERS, lowered, wordsOf } from "../text/words.ts";
import { type Skill, splitNotFor } from "./read_skills.ts";

/** How often a text has each term that it has, by the term's index. */
type Counter = (text: string) => Map<number, number>;

const MAX_SKILLS = 3;
const MAX_TERMS = 40;
const OPENING = 700;
/** What a word counts for in a skill's name, description, opening and text, and how often at most. */
const FIELDS = [{ weight: 2.5, most: 1 }, { weight: 1.5, most: 3 }, { weight: 0.3, most: 2 }, { weight: 0.1, most: 3 }];
/** The share of a prompt's words that some skill has to know. */
const LEAST_KNOWN = 0.4;
/** The score that the best skill needs, in words that only one skill has, and the share of it that others need. */
const LEAST_SCORE = 0.6;
const LEAST_OF_BEST = 0.4;

/** The skills that fit a prompt, the best first: those whose trigger phrase it holds, then by BM25 over their words. */
export function route(skills: Skill[], prompt: string): Skill[] {
  const words = wordsOf(prompt.slice(0, 20_000));
  const spoken = ` ${words.join(" ")} `;
  const longestTrigger = ({ triggers }: Skill) =>
    Math.max(0, ...triggers.filter((phrase) => spoken.includes(` ${phrase} `)).map(({ length }) => length));
  const triggered = skills.filter(longestTrigger).sort((a, b) => longestTrigger(b) - longestTrigger(a));
  return [...new Set([...triggered, ...byWords(skills, words)])].slice(0, MAX_SKILLS);
}

function byWords(skills: Skill[], words: string[]): Skill[] {
  const language = languageOf(words);
  const content = contentWords(words, language);
  const terms = [...new Set(content)].filter((word) => !isFiller(word) && /\D/.test(word)).slice(0, MAX_TERMS);
  // Without a stop word, nothing shows that a prompt is English.
  const countIn = counter(
    terms,
    language === "en" && content.length < words.length ? (word) => [stemOf(word, "en")] : stemsOf,
  );
  const rows = skills.map((skill) => {
    const row = terms.map(() => 0);
    const found = [skill.name, skill.about, skill.body.slice(0, OPENING), skill.body].map((text, field) => {
      const counts = countIn(text);
      for (const [term, count] of counts) row[term] += FIELDS[field].weight * Math.min(count, FIELDS[field].most);
      return counts.size > 0;
    });
    return { skill, row, named: found[0] };
  });
  const holders = terms.map((_, term) => rows.reduce((sum, { row }) => sum + Math.min(row[term], 1), 0));
  const known = holders.filter(Boolean).length / terms.length;
  if (!(known >= LEAST_KNOWN)) return [];
  // As if there were some more skills, so that a word means something even in a vault with only one.
  const idf = (count: number) => Math.log(1 + (skills.length + 10 - count) / (count + 1));

  const scored = rows.map((entry) => ({
    ...entry,
    score: entry.row.reduce((sum, count, term) => sum + idf(holders[term]) * count / (count + 1), 0),
  })).sort((a, b) => b.score - a.score).slice(0, 2 * MAX_SKILLS).filter(({ skill, row }) =>
    !isRuledOut(skill, row, countIn)
  );
  const [best] = scored;
  // One word in common is chance, unless it is the skill's name and nearly all that the prompt says.
  const fits = best && ((best.named && terms.length <= 2) || best.row.filter(Boolean).length >= 2);
  if (
    !fits || terms.every((word, term) => !best.row[term] || isChore(word)) ||
    best.score * known < LEAST_SCORE * idf(1)
  ) {
    return [];
  }
  return scored.filter(({ score }) => score >= LEAST_OF_BEST * best.score).map(({ skill }) => skill);
}

/** Whether the prompt has a word that the skill uses only to say what it is not for. */
function isRuledOut({ notFor, body }: Skill, row: number[], countIn: Counter): boolean {
  return [...notFor, ...splitNotFor(lowered(body.slice(0, OPENING))).notFor].some((topic) =>
    [...countIn(topic).keys()].some((term) => row[term] < FIELDS[1].weight)
  );
}

/** Makes a count of each term in a text, inflected or not. Only words that start like a term are stemmed. */
function counter(terms: string[], formsOf: (word: string) => string[]): Counter {
  const stems = terms.map(formsOf);
  const starts = new Set([...terms, ...stems.flat()].map((word) => word.slice(0, Math.max(3, word.length - 1))));
  const umlauts = (start: string) => start.replace(/[aä]/g, "[aä]").replace(/[oö]/g, "[oö]").replace(/[uü]/g, "[uü]");
  // Not the `i` flag, which takes milliseconds to compile for the range of all letters.
  const spellings = [...starts].flatMap((start) => [start, start[0].toUpperCase() + start.slice(1)]);
  const pattern = new RegExp(`(?:${spellings.map(umlauts).join("|") || "(?!)"})[${LETTERS}]*`, "g");
  const letter = new RegExp(`[A-ZÄÖÜ${LETTERS}]`);
  const termsOf = new Map<string, number[]>();
  return (text) => {
    const counts = new Map<number, number>();
    for (let match; (match = pattern.exec(text));) {
      if (match.index > 0 && letter.test(text[match.index - 1])) continue;
      const word = match[0];
      if (!termsOf.has(word)) {
        const own = formsOf(lowered(word));
        termsOf.set(word, stems.flatMap((forms, term) => forms.some((stem) => own.includes(stem)) ? term : []));
      }
      for (const term of termsOf.get(word) ?? []) counts.set(term, (counts.get(term) ?? 0) + 1);
    }
    return counts;
  };
}
