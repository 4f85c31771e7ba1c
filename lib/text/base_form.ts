/** Each entry is a base form and its irregular forms. They go into stored stems, so the list must not change. */
const IRREGULAR_WORDS = [
  "become became",
  "begin began begun",
  "break broke broken",
  "bring brought",
  "build built",
  "buy bought",
  "catch caught",
  "child children",
  "choose chose chosen",
  "come came",
  "draw drew drawn",
  "drink drank",
  "drive drove driven",
  "eat ate eaten",
  "fall fell fallen",
  "feel felt",
  "fight fought",
  "find found",
  "fly flew flown",
  "forget forgot forgotten",
  "get got gotten",
  "give gave given",
  "go went gone",
  "grow grew grown",
  "hear heard",
  "hide hid hidden",
  "hold held",
  "keep kept",
  "know knew known",
  "lead led",
  "leave left",
  "lose lost",
  "make made",
  "mean meant",
  "meet met",
  "pay paid",
  "ride rode ridden",
  "run ran",
  "say said",
  "see saw seen",
  "sell sold",
  "send sent",
  "shoot shot",
  "sing sang sung",
  "sit sat",
  "sleep slept",
  "speak spoke spoken",
  "spend spent",
  "stand stood",
  "swim swam",
  "take took taken",
  "teach taught",
  "tell told",
  "think thought",
  "throw threw thrown",
  "understand understood",
  "wear wore worn",
  "win won",
  "write wrote written",
];

const BASE_FORMS = new Map<string, string>();
for (const entry of IRREGULAR_WORDS) {
  const forms = entry.split(" ");
  for (const form of forms) BASE_FORMS.set(form, forms[0]);
}

/** The base form of an irregular English word, which no stemmer finds. Any other word stays as it is. */
export function baseForm(word: string): string {
  return BASE_FORMS.get(word) ?? word;
}
