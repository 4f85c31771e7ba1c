/** A cmdlet's arguments by their full lower-case names. A switch that is on has no values; one that is off is absent. */
export interface Parameters {
  named: Map<string, string[]>;
  positional: string[][];
}

// Where an abbreviation fits several names, the first one wins.
const SWITCHES =
  "recurse force whatif confirm verbose debug file directory hidden append passthru nonewline wait unique".split(" ");
const VALUED = "path literalpath destination include exclude filter newname filepath argumentlist first".split(" ");
const ALIASES = new Map([
  ["wi", "whatif"],
  ["lp", "literalpath"],
  ["pspath", "literalpath"],
  ["rf", "recurse"],
  ["fr", "recurse"],
  ["s", "recurse"],
  ["args", "argumentlist"],
]);

/** Binds arguments, each a list of values, as PowerShell does: by any abbreviation, with a blank or a colon. */
export function bindParameters(args: string[][]): Parameters {
  const bound: Parameters = { named: new Map(), positional: [] };
  for (let index = 0; index < args.length; index++) {
    const match = /^--?([a-z]+)(?::(.*))?$/is.exec(args[index][0] ?? "");
    if (!match) {
      bound.positional.push(args[index]);
      continue;
    }
    const short = match[1].toLowerCase();
    const name = ALIASES.get(short) ?? ["path", ...SWITCHES, ...VALUED].find((full) => full.startsWith(short)) ?? short;
    if (SWITCHES.includes(name)) {
      if (match[2] !== "false") bound.named.set(name, []);
    } else if (match[2]) bound.named.set(name, [match[2], ...args[index].slice(1)]);
    else bound.named.set(name, /^-[a-z]/i.test(args[index + 1]?.[0] ?? "-a") ? [] : args[++index]);
  }
  return bound;
}
