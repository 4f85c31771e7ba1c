// What PowerShell's own commands do to files, and what they pass down a pipeline.
import { each, transfer } from "../file_effects.ts";
import { changeFolder, runWords } from "../programs/run_words.ts";
import { type FileEffect, here, type Lines, record, type Scope, withHome } from "../scope.ts";
import { combine, DEEP, isPattern, lastName, MANY, someOf, STAR, UNKNOWN, withWildcards } from "../words.ts";
import { bindParameters, type Parameters } from "./bind_parameters.ts";

const CMDLETS = new Map(
  [
    "remove-item ri rm rmdir rd del erase",
    "move-item mi mv move",
    "rename-item rni ren",
    "copy-item cpi cp copy",
    "new-item ni",
    "mkdir md",
    "set-content sc",
    "out-file",
    "add-content ac",
    "tee-object tee",
    "clear-content clc",
    "get-childitem gci ls dir",
    "get-item gi resolve-path rvpa convert-path",
    "set-location cd sl chdir push-location pushd",
    "pop-location popd",
    "get-location pwd gl",
    "join-path",
    "write-output echo write",
    "where-object where ?",
    "select-object select",
    "sort-object sort",
    "foreach-object foreach %",
    "invoke-expression iex",
    "start-process saps start",
    "format-volume clear-disk remove-partition",
    "new-temporaryfile",
  ].flatMap((line) => line.split(" ").map((alias, _, names): [string, string] => [alias, names[0]])),
);

/** The full name of a cmdlet that is known here, in lower case. */
export function cmdletOf(word: string): string | undefined {
  return CMDLETS.get(word.toLowerCase().replace(/^microsoft\.powershell\.\w+\\/, ""));
}

/** Records a cmdlet, and gives what it passes on. */
export function runCmdlet(name: string, args: string[][], scope: Scope, input?: Lines): Lines {
  const bound = bindParameters(args);
  const { named, positional } = bound;
  const text = (values: string[] = []) => values.map((value) => withHome(scope, value));
  const reads = !/content|file|tee/.test(name) || name === "clear-content";
  const given = named.get("path") ?? named.get("filepath") ??
    (named.has("literalpath") || (reads && input) ? undefined : positional.shift());
  const paths = (given ? text(given).map(withWildcards) : text(named.get("literalpath") ?? (reads ? input : [])))
    .filter((path) => !/^(?:env|variable|alias|function):/i.test(path));
  const second = text(named.get("destination") ?? named.get("newname") ?? named.get("name") ?? positional[0])[0];
  record(scope, name, args.flat(), named.has("whatif") ? [] : effectsOf(name, paths, second, bound));

  switch (name) {
    case "get-childitem":
      return children(paths.length > 0 ? paths : ["."], bound);
    case "get-item":
    case "new-item":
    case "mkdir":
      return paths;
    case "set-location":
      return changeFolder(scope, paths[0] ?? ".");
    case "pop-location":
      return changeFolder(scope, undefined);
    case "get-location":
      return [here(scope)];
    case "join-path":
      return combine([paths, ...[named.get("childpath") ?? [], ...positional].flat().map((child) => [`/${child}`])]);
    case "write-output":
      return args.flat();
    case "select-object":
      return named.get("first")?.[0] === "1" && !input?.some((line) => !/\.\w+\uE005?$/.test(line))
        ? [UNKNOWN]
        : someOf(input ?? []);
    case "where-object":
      return someOf(input ?? []);
    case "sort-object":
    case "tee-object":
      return input ?? [];
    case "invoke-expression":
      return scope.read("powershell", (input ?? args.flat().filter((arg) => !/^-c\w*$/i.test(arg))).join("\n"), scope);
    case "start-process":
      return scope.read(
        "powershell",
        `& '${paths[0]}' ${(named.get("argumentlist") ?? positional.flat()).join(" ")}`,
        scope,
      );
    case "new-temporaryfile":
      return runWords(["mktemp"], scope);
    default:
      return [MANY];
  }
}

function effectsOf(name: string, paths: string[], second: string | undefined, bound: Parameters): FileEffect[] {
  const { named } = bound;
  const inFirst = second && named.has("name") ? [`${paths[0] ?? "."}/${second}`] : paths;
  switch (name) {
    case "remove-item": {
      const filtered = ["include", "exclude", "filter"].some((filter) => named.has(filter));
      return each("delete", filtered ? children(paths, bound) : paths, { recursive: named.has("recurse") || "known" });
    }
    case "move-item":
    case "copy-item":
      return transfer(paths, second ?? ".", { move: name === "move-item" });
    case "rename-item":
      return paths.flatMap((path) =>
        transfer([path], `${path}/../${lastName(second ?? UNKNOWN)}`, { move: true }).slice(0, 2)
      );
    case "new-item":
      return each(/^d/i.test((named.get("itemtype") ?? named.get("type"))?.[0] ?? "") ? "mkdir" : "write", inFirst);
    case "mkdir":
      return each("mkdir", inFirst);
    case "set-content":
    case "out-file":
    case "tee-object":
      return each(named.has("append") ? "write" : "replace", paths);
    case "add-content":
      return each("write", paths);
    case "clear-content":
      return each("delete", paths.filter(isPattern)).concat(each("replace", paths));
    case "format-volume":
      return each("wipe", [named.get("driveletter")?.[0] ?? "a disk"]);
    default:
      return [];
  }
}

/** What `Get-ChildItem` lists, as patterns. */
function children(paths: string[], { named, positional }: Parameters): Lines {
  const filters = (named.get("include") ?? named.get("filter") ?? positional[0])?.map(withWildcards);
  const depth = named.has("recurse") ? DEEP : "";
  const patterns = paths.flatMap((path) => {
    const name = lastName(path);
    if (!isPattern(name) && /.\.\w{1,5}$/.test(name)) return path;
    const folder = isPattern(name) ? path.slice(0, path.lastIndexOf(name)) : `${path}/`;
    return (filters ?? [isPattern(name) ? name : STAR]).map((filter) => folder + depth + filter);
  });
  return named.has("exclude") || named.has("directory") ? someOf(patterns) : patterns;
}
