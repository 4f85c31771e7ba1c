// A loop is read once for all the matches of a pattern. Were its counter taken at its first value, every round would
// seem to write the same file.

/** The ways to count, in Bash and PowerShell. Each gives the variable's name. */
const COUNTING = [
  // i++, i--, i+=1
  /\b(\w{1,40}) ?(?:\+\+|--(?![\w-])|[+-]=)/g,
  // ++i
  /\+\+\$?(\w{1,40})/g,
  // i=$((i + 1)), i=$(expr $i + 1), $i = $i + 1
  /\b(\w{1,40}) ?= ?[$( ]{0,5}(?:expr )?\$?\1 ?[+-]/g,
];

/** The names, in lower case, of the variables that a script counts up or down. */
export function countersIn(script: string): string[] {
  return COUNTING.flatMap((pattern) => [...script.matchAll(pattern)].map(([, name]) => name.toLowerCase()));
}
