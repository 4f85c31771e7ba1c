import { each, transfer } from "../file_effects.ts";
import { changeFolder, runWords } from "../programs/run_words.ts";
import { type Lines, nested, record, type Scope, variable } from "../scope.ts";
import { DEEP, lastName, MANY, STAR, withWildcards } from "../words.ts";

const TOKEN = /[&|()\n]+|\d?>>?(?:&\d)?|(?:"[^"\n]*"?|\^.|[^\s&|()>"^])+/g;

/** Records the commands that a line of cmd.exe would run. */
export function readCmd(text: string, scope: Scope): Lines {
  const expanded = text.replace(/%(\w{2,})%/g, (_, name) => variable(scope, name)[0]).replace(
    /%%?~?[a-z]{1,4}\b/gi,
    MANY,
  );
  let words: string[] = [];
  let redirect = "";
  for (const token of [...expanded.match(TOKEN) ?? [], "&"]) {
    const word = token.replace(/"|\^(.)/g, "$1");
    if (/^[&|()\n]/.test(token)) {
      run(words, scope);
      words = [];
    } else if (/^\d?>/.test(token)) redirect = token.includes("&") ? "" : token;
    else if (redirect) {
      record(scope, ">", [], each(redirect.endsWith(">>") ? "write" : "replace", [word]));
      redirect = "";
    } else words.push(word);
  }
  return [MANY];
}

function run([first = "", ...args]: string[], scope: Scope): void {
  const [name, ...attached] = first.replace(/^@/, "").toLowerCase().split(/(?=\/[a-z]\b)/);
  const isSwitch = (arg: string) => /^(?:\/+[a-z?](?::\S*)?)+$/i.test(arg);
  const switches = [...attached, ...args.filter(isSwitch)].join("").toLowerCase();
  const paths = args.filter((arg) => !isSwitch(arg)).map((path) => withWildcards(path.replace(/\*\.\*$/, "*")));
  const again = (words: string[]) => nested(scope, () => run(words, scope));
  if (switches.includes("/?")) return;
  switch (name) {
    case "":
    case "rem":
      return;
    case "do":
    case "else":
    case "call":
      return again(args);
    case "if":
      return again(args.slice(args.findIndex((arg) => !/^(?:not|\/i|exist|defined|errorlevel)$/i.test(arg)) + 1));
    case "cd":
    case "chdir":
    case "pushd":
      return void changeFolder(scope, paths.join(" ") || ".");
    case "rd":
    case "rmdir":
      return record(scope, name, args, each("delete", switches.includes("/s") ? paths : [], { recursive: true }));
    case "del":
    case "erase": {
      const deep = (path: string) =>
        /[.\uE000]/.test(lastName(path)) ? path.replace(/[^\\/]*$/, (last) => DEEP + last) : `${path}/${DEEP}${STAR}`;
      return record(
        scope,
        name,
        args,
        each("delete", switches.includes("/s") ? paths.map(deep) : paths, { recursive: "known" }),
      );
    }
    case "move":
    case "copy":
      return record(scope, name, args, transfer(paths.slice(0, 1), paths[1] ?? ".", { move: name === "move" }));
    case "ren":
    case "rename":
      return record(scope, name, args, transfer(paths.slice(0, 1), `${paths[0]}/../${paths[1]}`, { move: true }));
    case "forfiles": {
      const start = args.findIndex((arg) => /^\/c$/i.test(arg));
      return void (start >= 0 && scope.read("cmd", (args[start + 1] ?? "").replace(/@(?:file|path)/gi, MANY), scope));
    }
    default:
      runWords([first, ...args], scope);
  }
}
