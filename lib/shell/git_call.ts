import { parseOptions } from "./options.ts";

/** A git command, after git's own options. */
interface GitCall {
  verb: string;
  /** The arguments after the verb. */
  rest: string[];
  /** The folder that `-C` names. */
  folder?: string;
}

/** Splits the arguments of `git` at the verb. */
export function gitCall(args: string[]): GitCall {
  const options = parseOptions(args, "C c git-dir work-tree namespace", { stop: true });
  const [verb = "", ...rest] = options.operands;
  return { verb, rest, folder: options.value("C") };
}
