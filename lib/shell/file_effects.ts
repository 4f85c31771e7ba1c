// What programs do to the files that they name.
import { parseOptions } from "./options.ts";
import type { FileEffect } from "./scope.ts";
import { DEEP, SOME, STAR } from "./words.ts";

type Reader = (args: string[]) => FileEffect[];

/** The same effect on several paths. */
export function each(action: FileEffect["action"], paths: string[], more: Partial<FileEffect> = {}): FileEffect[] {
  return paths.map((path) => ({ action, path, ...more }));
}

const simple = (action: FileEffect["action"], valued = "", recursive = false): Reader => (args) =>
  each(action, parseOptions(args, valued).operands, { recursive });

function sourcesAndTarget(args: string[]): [string[], string] {
  const { operands, value } = parseOptions(args, "t target-directory S suffix");
  const target = value("t", "target-directory") ?? operands.pop() ?? "";
  return [operands, target];
}

/** The effects of moving or copying. The target may be a folder, which only the disk can tell. */
export function transfer(sources: string[], to: string, { move }: { move: boolean }): FileEffect[] {
  const arrivals = sources.map((source) => `${to}/${source.split(/[\\/]/).findLast(Boolean)}`);
  return [
    ...move ? each("move", sources, { to, recursive: "known" }) : [],
    ...each("write", [to, ...arrivals], { isTarget: true }),
  ];
}

/** What a mirror deletes in its target: whatever the source lacks. */
const mirrored = (target = "") => each("delete", target ? [`${target}/${DEEP}${STAR}${SOME}`] : []);

const inPlace: Reader = (args) => {
  const { operands, has } = parseOptions(args, "e f expression file");
  return has("i", "in-place") ? each("write", operands.slice(has("e", "f", "expression", "file") ? 0 : 1)) : [];
};

const READERS: Record<string, Reader> = {
  rm(args) {
    const { operands, has } = parseOptions(args);
    return each("delete", operands, { recursive: has("r", "R", "recursive") });
  },
  unlink: simple("delete"),
  shred: simple("delete", "n s"),
  srm: simple("delete", "", true),
  rimraf: simple("delete", "", true),
  "trash": simple("trash", "", true),
  "trash-put": simple("trash", "", true),
  truncate: simple("replace", "s size r"),
  touch: simple("write", "d t r"),
  mkdir: simple("mkdir", "m"),
  tee: (args) => simple(parseOptions(args).has("a", "append") ? "write" : "replace")(args),
  chmod: (args) => each("write", args.filter((arg) => !/^-[Rvfc]+$/.test(arg)).slice(1)),
  sponge: simple("replace"),
  rename: (args) => parseOptions(args).operands.slice(1).map((path) => ({ action: "move", path, to: path })),
  sed: inPlace,
  perl: inPlace,
  yq: inPlace,
  mv: (args) => transfer(...sourcesAndTarget(args), { move: true }),
  cp(args) {
    const [sources, target] = sourcesAndTarget(args);
    return sources[0] === "/dev/null" ? each("replace", [target]) : transfer(sources, target, { move: false });
  },
  ln: (args) => transfer(...sourcesAndTarget(args), { move: false }),
  curl: (args) => each("replace", [parseOptions(args, "o output").value("o", "output") ?? ""]),
  rsync(args) {
    const { operands, has } = parseOptions(args, "e f exclude include filter exclude-from files-from");
    const target = operands.pop() ?? "";
    if (has("n", "dry-run", "list-only")) return [];
    return [
      ...args.some((arg) => /^--del/.test(arg)) ? mirrored(target) : [],
      ...transfer(operands, target, { move: has("remove-source-files") }),
    ];
  },
  rclone(args) {
    const { operands: [verb, source = "", target], has } = parseOptions(args);
    if (has("n", "dry-run")) return [];
    return verb === "sync"
      ? mirrored(target)
      : each("delete", /^(?:purge|delete)$/.test(verb) ? [source] : [], { recursive: true });
  },
  robocopy(args) {
    const [source, target] = args;
    const has = (pattern: RegExp) => args.slice(2).some((arg) => pattern.test(arg));
    if (has(/^\/+l$/i)) return [];
    return [
      ...has(/^\/+(?:mir|purge)$/i) ? mirrored(target) : [],
      ...transfer([source], target, { move: has(/^\/+move?$/i) }),
    ];
  },
  tar(args) {
    const { operands, has } = parseOptions(
      args.map((arg, index) => index === 0 ? arg.replace(/^\b/, "-") : arg),
      "f file C",
    );
    return has("remove-files") ? each("delete", operands, { recursive: "known" }) : [];
  },
  zip(args) {
    const { operands, has } = parseOptions(args);
    return has("m", "move") ? each("delete", operands.slice(1), { recursive: "known" }) : [];
  },
  dd(args) {
    const path = args.find((arg) => arg.startsWith("of="))?.slice(3) ?? "";
    return [{ action: isDisk(path) ? "wipe" : "replace", path }];
  },
  mkfs: (args) => each("wipe", args.filter(isDisk)),
  wipefs: (args) => each("wipe", parseOptions(args).has("a", "all") ? args.filter(isDisk) : []),
  format: (args) => each("wipe", args.filter((arg) => /^[a-z]:\\?$/i.test(arg))),
  git(args) {
    const { verb, rest, folder } = gitCall(args);
    const { has } = parseOptions(rest);
    if ((verb !== "rm" && verb !== "mv") || has("n", "dry-run", "cached")) return [];
    const inRepo = (path?: string) => path && folder ? `${folder}/${path}` : path;
    // git expands a quoted wildcard itself, at every depth.
    return READERS[verb](rest.map((arg) => arg.replaceAll("*", DEEP + STAR)))
      .map((effect) => ({ ...effect, path: inRepo(effect.path) ?? "", to: inRepo(effect.to) }));
  },
};

/** Whether a path is a disk or a partition. */
export function isDisk(path: string): boolean {
  return /^\/dev\/(?:[shv]d[a-z]|xvd|nvme|r?disk|mmcblk|mapper)/.test(path);
}

/** A git command's verb and its arguments, after git's own options. */
export function gitCall(args: string[]): { verb: string; rest: string[]; folder?: string } {
  const { operands: [verb = "", ...rest], value } = parseOptions(args, "C c git-dir work-tree namespace", {
    stop: true,
  });
  return { verb, rest, folder: value("C") };
}

/** The effects of a program on files, as far as its arguments tell. */
export function fileEffects(name: string, args: string[]): FileEffect[] {
  const key = name.replace(/^mkfs\..*/, "mkfs");
  return Object.hasOwn(READERS, key) && !args.includes("--help") ? READERS[key](args) : [];
}
