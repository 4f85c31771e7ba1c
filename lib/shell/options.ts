/** A Unix command's arguments, sorted. */
export interface Options {
  operands: string[];
  /** Whether one of these options is given: `r` for a short one, also in a bundle, or a long one's name. */
  has(...names: string[]): boolean;
  /** The value of the first of these options that is given. */
  value(...names: string[]): string | undefined;
}

/**
 * Sorts arguments as getopt does. `valued` lists the options that take a value, apart by blanks. With `stop`, all from
 * the first operand on is left as it is, as a wrapper does with its command.
 */
export function parseOptions(args: string[], valued = "", { stop = false } = {}): Options {
  const takesValue = valued.split(" ");
  const given = new Map<string, string>();
  let operands: string[] = [];
  for (let index = 0; index < args.length; index++) {
    const arg = args[index];
    if (arg === "--" || (stop && !/^-./.test(arg))) {
      operands = operands.concat(args.slice(arg === "--" ? index + 1 : index));
      break;
    }
    if (arg.startsWith("--")) {
      const [name, value] = arg.slice(2).split(/=(.*)/s);
      given.set(name, value ?? (takesValue.includes(name) ? args[++index] ?? "" : ""));
    } else if (/^-./.test(arg)) {
      for (let at = 1; at < arg.length; at++) {
        const valued = takesValue.includes(arg[at]);
        given.set(arg[at], valued ? arg.slice(at + 1) || (args[++index] ?? "") : "");
        if (valued) break;
      }
    } else operands.push(arg);
  }
  const value = (...names: string[]) => names.map((name) => given.get(name)).find((found) => found !== undefined);
  return { operands, value, has: (...names) => value(...names) !== undefined };
}
