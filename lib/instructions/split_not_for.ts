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
