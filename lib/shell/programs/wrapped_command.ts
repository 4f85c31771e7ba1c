import { parseOptions } from "../options.ts";

/** How a program that runs its operands is called. */
interface Wrapper {
  /** Its options that take a value, apart by blanks. */
  valued?: string;
  /** How many operands come before the command, as the duration in `timeout 5 ls`. */
  ownOperands?: number;
}

const WRAPPERS = new Map<string, Wrapper>(Object.entries({
  sudo: { valued: "u g h p C D R T U user group" },
  doas: { valued: "u C" },
  env: { valued: "u C unset chdir" },
  command: {},
  builtin: {},
  exec: { valued: "a" },
  nohup: {},
  setsid: {},
  time: { valued: "f o" },
  nice: { valued: "n adjustment" },
  ionice: { valued: "c n" },
  stdbuf: { valued: "i o e" },
  caffeinate: { valued: "t w" },
  timeout: { valued: "s k signal kill-after", ownOperands: 1 },
  flock: { valued: "w E", ownOperands: 1 },
  busybox: {},
  npx: { valued: "p package" },
  bunx: {},
  wsl: { valued: "d u distribution user cd" },
}));

const ASSIGNMENT = /^\w+=/;

/** The command that a wrapper such as `sudo` or `env` is given. */
export interface WrappedCommand {
  words: string[];
  /** Where it runs, if the wrapper changes the folder for it. */
  folder?: string;
  /** `command -v` prints where the program is, and does not run it. */
  onlyLooksUp: boolean;
}

/** The command that a program would run for its caller. Undefined if the program is no wrapper. */
export function wrappedCommand(name: string, args: string[]): WrappedCommand | undefined {
  const wrapper = WRAPPERS.get(name);
  if (!wrapper) return undefined;

  const { operands, has, value } = parseOptions(args, wrapper.valued, { stop: true });
  const words = operands.slice(wrapper.ownOperands ?? 0);
  // env and sudo take NAME=value in front of the command.
  while (words.length > 0 && ASSIGNMENT.test(words[0])) words.shift();

  return {
    words,
    folder: name === "env" ? value("C", "chdir") : undefined,
    onlyLooksUp: name === "command" && has("v", "V"),
  };
}
