import { parseOptions } from "../options.ts";
import type { Lines } from "../scope.ts";
import { UNKNOWN_LIST } from "../words.ts";

/** What `xargs` or `parallel` would run. */
export interface XargsCall {
  words: string[];
  /** What stands for an item in the words. Without it, the items are added at the end. */
  placeholder?: string;
  items: Lines;
}

const VALUED_OPTIONS = "a d E I J L n P R S s j arg-file delimiter max-args max-procs";

/** Reads the arguments of `xargs` or `parallel`. */
export function readXargs(args: string[], input: Lines = [UNKNOWN_LIST]): XargsCall {
  const { operands, has, value } = parseOptions(args, VALUED_OPTIONS, { stop: true });

  // parallel takes its items after `:::`, and knows `{}` without being told.
  const separator = operands.indexOf(":::");
  const words = separator < 0 ? operands : operands.slice(0, separator);
  const hasBraces = words.some((word) => word.includes("{}"));
  const placeholder = value("I", "J") ?? (hasBraces ? "{}" : undefined);

  if (separator >= 0) return { words, placeholder, items: operands.slice(separator + 1) };
  return { words, placeholder, items: has("a", "arg-file") ? [UNKNOWN_LIST] : input };
}
