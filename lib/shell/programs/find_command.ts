import { parseOptions } from "../options.ts";
import { DEEP, SOME, STAR, withWildcards } from "../words.ts";

/** What a `find` or `fd` command matches, as patterns, and what it does with that. */
export interface Search {
  matches: string[];
  deletes: boolean;
  /** The commands that it runs, with `{}` for a match. */
  runs: string[][];
}

/** Reads the arguments of `find`. */
export function readFind(args: string[]): Search {
  const words = args.filter((arg) => !/^-[HLP]$/.test(arg));
  const first = words.findIndex((arg) => /^[-(!]/.test(arg));
  const roots = words.slice(0, first < 0 ? undefined : first);
  const runs: string[][] = [];
  const names: string[] = [];
  const seen = new Set<string>();
  for (let index = roots.length; index < words.length; index++) {
    const word = words[index];
    if (/^-(?:exec|ok)(?:dir)?$/.test(word)) {
      const end = words.findIndex((other, at) => at > index && (other === ";" || other === "+"));
      runs.push(words.slice(index + 1, end < 0 ? undefined : end));
      index = end < 0 ? words.length : end;
    } else if (/^-i?name$/.test(word)) {
      const negated = /^(?:!|-not)$/.test(words[index - 1]);
      if (negated) seen.add("-negated");
      names.push(negated ? STAR : withWildcards(words[index + 1] ?? ""));
      index++;
    } else seen.add(/^-(?:type|maxdepth)$/.test(word) ? `${word} ${words[++index]}` : word);
  }
  const filtered = [...seen].some((word) => /^-(?!delete|depth|print|mindepth|type f|maxdepth|o$)/.test(word));
  const depth = seen.has("-maxdepth 1") ? "" : DEEP;
  // With -o, one branch may have no name at all. Without it, every name has to fit, so any of them will do.
  const alternatives = seen.has("-o") && names.length > 1
    ? names
    : [seen.has("-o") ? STAR : names.find((name) => name !== STAR) ?? STAR];
  const matches = (roots.length > 0 ? roots : ["."])
    .flatMap((root) => alternatives.map((name) => `${root}/${depth}${name}${filtered ? SOME : ""}`));
  return { matches, deletes: seen.has("-delete") && !seen.has("-type d"), runs };
}

/** Reads the arguments of `fd`. */
export function readFd(args: string[]): Search {
  const exec = args.findIndex((arg) => /^(?:-[xX]|--exec(?:-batch)?)$/.test(arg));
  const { operands, value } = parseOptions(
    args.slice(0, exec < 0 ? undefined : exec),
    "e t d E extension type exclude",
  );
  const extension = value("e", "extension");
  const run = args.slice(exec + 1);
  return {
    matches: [`${operands[1] ?? "."}/${DEEP}${STAR}${extension ? `.${extension}` : ""}${SOME}`],
    deletes: false,
    runs: exec < 0 ? [] : [run.includes("{}") ? run : [...run, "{}"]],
  };
}
