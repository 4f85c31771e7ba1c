import { splitNote } from "../markdown/mod.ts";
import { lowered, wordsOf } from "../text/mod.ts";

/** What a skill says of itself. */
export interface Skill {
  name: string;
  /** The description, lowered, less what the skill is not for. */
  about: string;
  notFor: string[];
  /** The start of its text, as written. */
  body: string;
  /** Trigger phrases, as their words apart by blanks. */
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
/** A mark between two letters is an apostrophe, as in 'that's it'. */
const IN_SINGLE_QUOTES = /(?<![a-z])['‘]((?:[^'‘’\n]|(?<=[a-z])['’](?=[a-z])){3,100})['’](?![a-z])/;
const QUOTATION = new RegExp(`${IN_DOUBLE_QUOTES.source}|${IN_SINGLE_QUOTES.source}`, "g");
const SENTENCE_END = /[.:] /;

/** Words that announce a trigger phrase. `\b` knows no Cyrillic letters. */
const TRIGGER_CUE = new RegExp([
  String.raw`\b(?:use|used|says?|asks?|when|trigger\w*|mentions?|invoke)\b`,
  String.raw`\b(?:wenn|bei|sagt|nutze|verwende|auslöser)\b`,
  "когда|говорит|триггер|использ",
].join("|"));

/** Parses a SKILL.md. Its fields are cut out as text: parsing a hundred as YAML would double the wait. */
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

/** A quotation in the first sentence, with nothing to announce it, is an example of something else. */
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

/** The ways to say what a skill is not for. `\b` knows neither `ü` nor Cyrillic letters. */
const OPENERS = [
  String.raw`\bnot (?:for|when|to be used)\b`,
  String.raw`\b(?:do not|don't|never) (?:use|trigger)(?: it| this(?: skill)?)? (?:for|when|if|on|to)\b`,
  String.raw`\bnicht (?:bei|verwenden|nutzen)\b`,
  "nicht für",
  String.raw`не (?:для|использ\S*)`,
];
/** With these a sentence turns to what the skill is for: "not for scans, but for text". */
const TURN = ", (?:use|but|only|sondern|aber|nur|а) ";
/** The topic runs up to such a turn, or to the end of its clause. */
const TOPIC = String.raw`(?:(?!${TURN})[^.;\n)])*`;
const NOT_FOR = new RegExp(`(?:${OPENERS.join("|")})(${TOPIC})`, "g");

/** Separates a lowered text from the topics that it says a skill is not for. */
export function splitNotFor(text: string): { about: string; notFor: string[] } {
  const notFor: string[] = [];
  const about = text.replace(NOT_FOR, (_clause, topic: string) => {
    notFor.push(topic);
    return "";
  });
  return { about, notFor };
}
