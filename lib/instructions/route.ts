import { wordsOf } from "../text/words.ts";
import type { Skill } from "./parse_skill.ts";
import { rankByWords } from "./rank_by_words.ts";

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
