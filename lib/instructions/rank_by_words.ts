// BM25 over the skills' words. A term is a word of the prompt that carries meaning, and is known by its index.
import { isChore, isFiller } from "../text/common_words.ts";
import { stemOf, stemsOf } from "../text/stems.ts";
import { contentWords, languageOf } from "../text/stop_words.ts";
import { lowered } from "../text/words.ts";
import type { Skill } from "./parse_skill.ts";
import { splitNotFor } from "./split_not_for.ts";
import { type TermCounter, termCounter } from "./term_counter.ts";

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
export function rankByWords(skills: Skill[], words: string[], limit: number): Skill[] {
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
