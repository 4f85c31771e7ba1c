/** A cmdlet's arguments by their full lower-case names. A switch that is on has no values; one that is off is absent. */
export interface BoundParameters {
  named: Map<string, string[]>;
  positional: string[][];
}

const SWITCHES = [
  "recurse force whatif confirm verbose debug file directory hidden append passthru nonewline wait unique",
  "noclobber readonly system container followsymlink",
].flatMap((line) => line.split(" "));
const VALUED = "literalpath destination include exclude filter newname filepath argumentlist first".split(" ");
/** Where an abbreviation fits several names, the first one wins: `-p` is -Path, not -PassThru. */
const FULL_NAMES = ["path", ...SWITCHES, ...VALUED];
const ALIASES = new Map([
  ["wi", "whatif"],
  ["vb", "verbose"],
  ["db", "debug"],
  ["cf", "confirm"],
  ["ad", "directory"],
  ["af", "file"],
  ["ah", "hidden"],
  ["lp", "literalpath"],
  ["pspath", "literalpath"],
  ["args", "argumentlist"],
  // The habits of Unix and cmd.exe.
  ["rf", "recurse"],
  ["fr", "recurse"],
  ["s", "recurse"],
]);

/** `-Name` or `-Name:value`. */
const PARAMETER = /^--?([a-z]+)(?::(.*))?$/is;
const PARAMETER_START = /^-[a-z]/i;

/** Binds arguments, each a list of values, as PowerShell does: by any abbreviation, with a blank or a colon. */
export function bindParameters(args: string[][], ownSwitches: string[] = []): BoundParameters {
  const named = new Map<string, string[]>();
  const positional: string[][] = [];

  for (let index = 0; index < args.length; index++) {
    const values = args[index];
    const parameter = PARAMETER.exec(values[0] ?? "");
    if (!parameter) {
      positional.push(values);
      continue;
    }

    const [, written, attached] = parameter;
    const name = fullName(written.toLowerCase());
    if (SWITCHES.includes(name) || ownSwitches.includes(name)) {
      if (attached !== "false") named.set(name, []);
    } else if (attached) {
      named.set(name, [attached, ...values.slice(1)]);
    } else if (isValue(args[index + 1])) {
      index++;
      named.set(name, args[index]);
    } else {
      named.set(name, []);
    }
  }
  return { named, positional };
}

function fullName(abbreviation: string): string {
  return ALIASES.get(abbreviation) ?? FULL_NAMES.find((name) => name.startsWith(abbreviation)) ?? abbreviation;
}

function isValue(arg: string[] = []): boolean {
  return arg.length > 0 && !PARAMETER_START.test(arg[0]);
}
