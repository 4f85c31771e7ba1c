import {
  contentWords,
  isChore,
  isFiller,
  languageOf,
  LETTERS,
  lowered,
  stemOf,
  stemsOf,
  wordsOf,
} from "../text/mod.ts";
import { type Skill, splitNotFor } from "./parse_skill.ts";

const MAX_SKILLS = 3;
const MAX_PROMPT_CHARACTERS = 20_000;
/** Some of the best may yet be ruled out by what they are not for. */
const CANDIDATES = 2 * MAX_SKILLS;

/** The skills that fit a prompt, the best first: those whose trigger phrase it holds, then by their words. */
export function route(skills: Skill[], prompt: string): Skill[] {
  const words = wordsOf(prompt.slice(0, MAX_PROMPT_CHARACTERS));
  const fitting = new Set([...rankByTriggers(skills, words), ...rankByWords(skills, words, CANDIDATES)]);
  return [...fitting].slice(0, MAX_SKILLS);
}

/** A longer phrase says more, so its skill comes first. */
function rankByTriggers(skills: Skill[], words: string[]): Skill[] {
  const prompt = ` ${words.join(" ")} `;
  function longestTrigger(skill: Skill): number {
    const spoken = skill.triggers.filter((phrase) => prompt.includes(` ${phrase} `));
    return Math.max(0, ...spoken.map((phrase) => phrase.length));
  }
  return skills.filter((skill) => longestTrigger(skill) > 0).sort((a, b) => longestTrigger(b) - longestTrigger(a));
}

/** What a skill has of the prompt's terms. */
interface Match {
  skill: Skill;
  /** For each term, its weighted count in the skill. */
  weights: number[];
  hasTermInName: boolean;
}

/** What a term counts for in one part of a skill, and how often at most. */
interface Field {
  weight: number;
  maxCount: number;
}

const NAME: Field = { weight: 2.5, maxCount: 1 };
const DESCRIPTION: Field = { weight: 1.5, maxCount: 3 };
const OPENING: Field = { weight: 0.3, maxCount: 2 };
const BODY: Field = { weight: 0.1, maxCount: 3 };

const OPENING_CHARACTERS = 700;
const MAX_TERMS = 40;
/** Rarity is reckoned as if there were some more skills, so that a word means something in a vault with only one. */
const IMAGINED_SKILLS = 10;
/** The share of a prompt's terms that some skill has to know. */
const MIN_KNOWN_SHARE = 0.4;
/** The score that the best skill needs, in terms that only one skill has. */
const MIN_SCORE = 0.65;
/** A prompt with more terms shares more with any skill by chance, so it needs that much more of a score. */
const USUAL_TERMS = 8;
/** The share of the best score that other skills need. */
const MIN_SHARE_OF_BEST = 0.4;

/** Those of the `limit` best skills that fit a prompt's words, the best first. None, unless the best is convincing. */
function rankByWords(skills: Skill[], words: string[], limit: number): Skill[] {
  const { terms, countTerms } = termsOf(words);
  if (terms.length === 0) return [];

  const matches = skills.map((skill) => matchSkill(skill, terms, countTerms));
  const skillsWithTerm = terms.map((_, term) => countSkillsWith(term, matches));
  const knownShare = skillsWithTerm.filter((count) => count > 0).length / terms.length;
  if (knownShare < MIN_KNOWN_SHARE) return [];

  const rarities = skillsWithTerm.map((count) => rarity(count, skills.length));
  const ranked = matches
    .map((match) => ({ ...match, score: scoreOf(match, rarities) }))
    .sort((a, b) => b.score - a.score)
    .slice(0, limit)
    .filter((match) => !isRuledOut(match, countTerms));

  const best = ranked.at(0);
  if (!best || !isMoreThanChance(best, terms)) return [];
  const neededScore = MIN_SCORE * rarity(1, skills.length) * Math.max(1, terms.length / USUAL_TERMS);
  if (best.score * knownShare < neededScore) return [];
  return ranked.filter(({ score }) => score >= MIN_SHARE_OF_BEST * best.score).map(({ skill }) => skill);
}

function termsOf(words: string[]): { terms: string[]; countTerms: TermCounter } {
  const language = languageOf(words);
  const content = contentWords(words, language);
  const terms = [...new Set(content)].filter((word) => !isFiller(word) && !isNumber(word)).slice(0, MAX_TERMS);

  // Without a stop word, nothing shows that a prompt is English.
  const isSurelyEnglish = language === "en" && content.length < words.length;
  return { terms, countTerms: termCounter(terms, isSurelyEnglish ? englishStems : stemsOf) };
}

function isNumber(word: string): boolean {
  return /^\d*$/.test(word);
}

function englishStems(word: string): string[] {
  return [stemOf(word, "en")];
}

function matchSkill(skill: Skill, terms: string[], countTerms: TermCounter): Match {
  const weights = terms.map(() => 0);
  function add(counts: Map<number, number>, field: Field): void {
    for (const [term, count] of counts) weights[term] += field.weight * Math.min(count, field.maxCount);
  }

  const inName = countTerms(skill.name);
  add(inName, NAME);
  add(countTerms(skill.about), DESCRIPTION);
  add(countTerms(openingOf(skill)), OPENING);
  add(countTerms(skill.body), BODY);
  return { skill, weights, hasTermInName: inName.size > 0 };
}

function openingOf(skill: Skill): string {
  return skill.body.slice(0, OPENING_CHARACTERS);
}

/** A skill that only mentions the term in passing counts as a fraction. */
function countSkillsWith(term: number, matches: Match[]): number {
  let count = 0;
  for (const { weights } of matches) count += Math.min(weights[term], 1);
  return count;
}

/** BM25's inverse document frequency. */
function rarity(skillsWithTerm: number, skillCount: number): number {
  return Math.log(1 + (skillCount + IMAGINED_SKILLS - skillsWithTerm) / (skillsWithTerm + 1));
}

/** Each further use of a term adds less than the one before. */
function scoreOf({ weights }: Match, rarities: number[]): number {
  let score = 0;
  for (const [term, weight] of weights.entries()) score += rarities[term] * weight / (weight + 1);
  return score;
}

/** Whether the prompt has a term that the skill uses only to say what it is not for. */
function isRuledOut({ skill, weights }: Match, countTerms: TermCounter): boolean {
  const topics = [...skill.notFor, ...splitNotFor(lowered(openingOf(skill))).notFor];
  const unwantedTerms = topics.flatMap((topic) => [...countTerms(topic).keys()]);
  return unwantedTerms.some((term) => weights[term] < DESCRIPTION.weight);
}

/** One term in common is chance, unless it is the skill's name and nearly all that the prompt says. */
function isMoreThanChance({ weights, hasTermInName }: Match, terms: string[]): boolean {
  const shared = terms.filter((_, term) => weights[term] > 0);
  if (shared.every((word) => isChore(word))) return false;
  return shared.length >= 2 || (hasTermInName && terms.length <= 2);
}

/** How often a text has each term that it has, by the term's index. */
type TermCounter = (text: string) => Map<number, number>;

const MIN_START_LENGTH = 3;
const LETTER = new RegExp(`[A-ZÄÖÜ${LETTERS}]`);
const MATCHES_NOTHING = "(?!)";

/** Makes a count of each term in a text, inflected or not. Only words that start like a term are stemmed. */
function termCounter(terms: string[], stemsOfWord: (word: string) => string[]): TermCounter {
  const stemsByTerm = terms.map((term) => stemsOfWord(term));
  const candidate = wordsStartingLike([...terms, ...stemsByTerm.flat()]);
  const termsByWord = new Map<string, number[]>();

  function termsOfWord(word: string): number[] {
    const known = termsByWord.get(word);
    if (known) return known;

    const stems = stemsOfWord(lowered(word));
    const found = [...stemsByTerm.keys()].filter((term) => stemsByTerm[term].some((stem) => stems.includes(stem)));
    termsByWord.set(word, found);
    return found;
  }

  return (text) => {
    const counts = new Map<number, number>();
    // Not `matchAll`, which copies the pattern for each text.
    for (let match = candidate.exec(text); match; match = candidate.exec(text)) {
      const isInsideWord = match.index > 0 && LETTER.test(text[match.index - 1]);
      if (isInsideWord) continue;
      for (const term of termsOfWord(match[0])) counts.set(term, (counts.get(term) ?? 0) + 1);
    }
    return counts;
  };
}

/** A pattern for the words that start like one of these. An ending may replace a word's last letter. */
function wordsStartingLike(words: string[]): RegExp {
  const starts = new Set(words.map((word) => word.slice(0, Math.max(MIN_START_LENGTH, word.length - 1))));
  // Not the `i` flag, which takes milliseconds to compile for the range of all letters.
  const spellings = [...starts].flatMap((start) => [start, capitalized(start)]);
  const anyStart = spellings.map(withOrWithoutUmlauts).join("|") || MATCHES_NOTHING;
  return new RegExp(`(?:${anyStart})[${LETTERS}]*`, "g");
}

function capitalized(word: string): string {
  return word[0].toUpperCase() + word.slice(1);
}

/** German words gain and lose umlauts as they inflect: Betrag, Beträge. */
function withOrWithoutUmlauts(start: string): string {
  return start.replace(/[aä]/g, "[aä]").replace(/[oö]/g, "[oö]").replace(/[uü]/g, "[uü]");
}
