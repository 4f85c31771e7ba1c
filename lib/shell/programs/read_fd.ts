import { parseOptions } from "../options.ts";
import { everythingBelow, SOME } from "../words.ts";
import { type FileSearch, wordsBefore } from "./file_search.ts";

const EXEC_OPTIONS = new Set(["-x", "-X", "--exec", "--exec-batch"]);

/** Reads the arguments of `fd`. Its pattern is a regular expression, which counts as a filter and no more. */
export function readFd(args: string[]): FileSearch {
  const ownArgs = wordsBefore(args, (arg) => EXEC_OPTIONS.has(arg));
  const { operands, value } = parseOptions(ownArgs, "e t d E extension type exclude");
  const [_pattern, folder = "."] = operands;
  const extension = value("e", "extension");
  const ending = extension ? `.${extension}` : "";
  const matches = [everythingBelow(folder) + ending + SOME];
  if (ownArgs.length === args.length) return { matches, deleted: [], runs: [] };

  // Without a placeholder, fd adds the match at the end.
  const words = args.slice(ownArgs.length + 1);
  if (!words.includes("{}")) words.push("{}");
  return { matches, deleted: [], runs: [{ words, matches }] };
}
