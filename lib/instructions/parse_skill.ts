// Takes from a SKILL.md what the router needs: what the skill is for, what it is not for, and its trigger phrases.
import { splitNote } from "../markdown/mod.ts";
import { lowered, wordsOf } from "../text/mod.ts";

/** A skill as the router sees it. */
export interface Skill {
  name: string;
  /** The description in lower case, without its "not for …" clauses. */
  about: string;
  /** The topics of those clauses: "scans" for "not for scans". */
  notFor: string[];
  /** The start of its text, as written. */
  body: string;
  /** Trigger phrases, each reduced to its words with single spaces between them. */
  triggers: string[];
  /** Only the user may start it. */
  userOnly: boolean;
}

const BODY_CHARACTERS = 5000;

/** A key that describes the skill, and its value with the indented lines and list entries that follow. */
const DESCRIBING_FIELD = /^(description|when_to_use|triggers?):(.*(?:\n(?:[ \t-].*)?$)*)/gm;
const USER_ONLY_FIELD = /^disable-model-invocation:\s*true/m;
const IN_YAML_QUOTES = /^(["'])([^]*)\1$/;
/** YAML writes a quote inside quotes as `\"` or `''`. */
const YAML_QUOTE_ESCAPE = /\\(?=")|'(?=')/g;
const LINE_BREAK = /\s*\n\s*/g;

const IN_DOUBLE_QUOTES = /["„“«]([^"„“”«»\n]{3,100})["“”»]/;
/** A quote mark between two letters is an apostrophe, as in 'that's it'. */
const IN_SINGLE_QUOTES = /(?<![a-z])['‘]((?:[^'‘’\n]|(?<=[a-z])['’](?=[a-z])){3,100})['’](?![a-z])/;
const QUOTATION = new RegExp(`${IN_DOUBLE_QUOTES.source}|${IN_SINGLE_QUOTES.source}`, "g");
const SENTENCE_END = /[.:] /;

/**
 * Words that announce a trigger phrase, as in `use when the user says "…"`. `\b` does not work with Cyrillic letters.
 */
const TRIGGER_CUE = new RegExp([
  String.raw`\b(?:use|used|says?|asks?|when|trigger\w*|mentions?|invoke)\b`,
  String.raw`\b(?:wenn|bei|sagt|nutze|verwende|auslöser)\b`,
  "когда|говорит|триггер|использ",
].join("|"));

/**
 * Parses a SKILL.md. The fields are cut out with patterns: parsing a hundred skills as YAML would double the hook's
 * time.
 */
export function parseSkill(name: string, source: string): Skill {
  const { text, yaml = "", bodyStart } = splitNote(source);

  const descriptions: string[] = [];
  const listedTriggers: string[] = [];
  for (const [, key, value] of yaml.matchAll(DESCRIBING_FIELD)) {
    descriptions.push(plainValue(value));
    if (key.startsWith("trigger")) listedTriggers.push(...value.split(/[,\n]/));
  }

  const { about, notFor } = splitNotFor(lowered(descriptions.join(". ")));
  const triggers = [...listedTriggers, ...quotedTriggers(about)]
    .map((phrase) => wordsOf(phrase).join(" "))
    .filter((phrase) => phrase.length > 1);
  const body = text.slice(bodyStart, bodyStart + BODY_CHARACTERS);
  return { name, about, body, notFor, triggers, userOnly: USER_ONLY_FIELD.test(yaml) };
}

function plainValue(value: string): string {
  const unquoted = value.trim().replace(IN_YAML_QUOTES, "$2");
  return unquoted.replace(YAML_QUOTE_ESCAPE, "").replace(LINE_BREAK, " ");
}

/**
 * The quoted phrases in a description. In the first sentence, a phrase counts only after a cue such as "when". Without
 * a cue, it is usually an example of something else.
 */
function quotedTriggers(description: string): string[] {
  const cue = description.search(TRIGGER_CUE);
  const phrases: string[] = [];
  for (const quotation of description.matchAll(QUOTATION)) {
    const isAnnounced = cue >= 0 && cue < quotation.index;
    if (isAnnounced || SENTENCE_END.test(description.slice(0, quotation.index))) {
      phrases.push(quotation[1] ?? quotation[2]);
    }
  }
  return phrases;
}

/** The ways to say what a skill is not for. `\b` does not work next to `ü` or Cyrillic letters. */
const NOT_FOR_OPENERS = [
  String.raw`\bnot (?:for|when|to be used)\b`,
  String.raw`\b(?:do not|don't|never) (?:use|trigger)(?: it| this(?: skill)?)? (?:for|when|if|on|to)\b`,
  String.raw`\bnicht (?:bei|verwenden|nutzen)\b`,
  "nicht für",
  String.raw`не (?:для|использ\S*)`,
];
/** Words with which a sentence goes on to what the skill is for: "not for scans, but for text". */
const CONTRAST = ", (?:use|but|only|sondern|aber|nur|а) ";
/** The excluded topic runs up to such a word, or to the end of its clause. */
const TOPIC = String.raw`(?:(?!${CONTRAST})[^.;\n)])*`;
const NOT_FOR = new RegExp(`(?:${NOT_FOR_OPENERS.join("|")})(${TOPIC})`, "g");

/** Cuts the "not for …" clauses out of a lower-case text. Returns the remaining text and the clauses' topics. */
export function splitNotFor(text: string): { about: string; notFor: string[] } {
  const notFor: string[] = [];
  const about = text.replace(NOT_FOR, (_clause, topic: string) => {
    notFor.push(topic);
    return "";
  });
  return { about, notFor };
}
