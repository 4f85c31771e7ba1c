import { wordsOf } from "../../text/words.ts";

const QUESTION_WORDS = new Set(
  [
    "who whom whose what when where why which how remind",
    "wer wen wem wessen was wann wo wohin woher wofür womit warum wieso weshalb wie welche welcher welches welchen welchem",
    "кто что когда где куда почему зачем как какой какая какое какие сколько",
  ].join(" ").split(" "),
);

/** The user, or what is theirs. */
const OWN =
  /\b(?:my|our|we|i|mein\w{0,2}|unser\w{0,2}|wir|ich|uns)\b|(?:^| )(?:я|мы|мо[йяеи]|наш[аеи]?|меня|нас)(?= |$)/;

/** "How do I…" and "What should we…" ask for advice, though they name the user. */
const ADVICE =
  /\b(?:how (?:do|can) (?:i|we)|(?:can|could|should|shall|would) (?:i|we|you)|(?:kann|können|soll\w*) (?:ich|wir)|kannst du)\b/;

/** One thing that both know of, as in "Who is the plumber?". */
const ASKS_FOR_THE = /^(?:who|when|where|wer|wann|wo|wie) (?:\S+ ){1,2}(?:the|der|die|das|den) /;

const MAX_WORDS = 16;

/** Whether a prompt is a short question about the user's own affairs or past decisions. It goes by the words alone. */
export function isAboutOwnAffairs(prompt: string): boolean {
  const words = wordsOf(prompt);
  const isQuestion = prompt.trimEnd().endsWith("?") || QUESTION_WORDS.has(words[0]);
  if (!isQuestion || words.length > MAX_WORDS) return false;

  const sentence = words.join(" ");
  return (OWN.test(sentence) || ASKS_FOR_THE.test(sentence)) && !ADVICE.test(sentence);
}
