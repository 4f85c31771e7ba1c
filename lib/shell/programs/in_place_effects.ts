// The programs that edit files in place.
import type { FileEffect } from "../command.ts";
import { effectOnEach } from "../file_effects.ts";
import { parseOptions } from "../options.ts";
import { hasUnknown } from "../words.ts";

/** The arguments of sed or perl, sorted. */
interface InPlaceEdit {
  /** Empty if it lies in a file. */
  script: string;
  paths: string[];
  keepsBackup: boolean;
  /** With `-n`, only what the script prints is written back. */
  isQuiet: boolean;
}

/** `-i` may end a bundle of options without a value, and all after it is the suffix of a backup. */
const IN_PLACE = /^(?:(-[anprsuwzlE0-9]*)i|--in-place=?)(.*)$/s;
/** The sed of macOS takes that suffix as the next argument, and an empty one for none. */
const SUFFIX_APART = /^(?:\.\w+)?$/;
const SCRIPT_OPTIONS = ["-e", "--expression"];

/** `s/from/to/flags` with any delimiter, or an `/address/`. */
const SED_PATTERN = /s([^\w\s\\])(?:\\.|(?!\1)[^\\\n])*\1(?:\\.|(?!\1)[^\\\n])*\1(\w*)|\/(?:\\.|[^\\/\n])*\/I?/g;
const MAX_SED_SCRIPT = 2000;
const SED_PRINTS = /[pPl=aicrR]/;
const SED_DELETES_ALL = /^\s*(?:1,\$)?d\s*$/;
const PERL_PRINTS = /\b(?:print|printf|say)\b/;

/** `sed -i`. */
export function sedEffects(args: string[]): FileEffect[] {
  const edit = readInPlaceEdit(args);
  if (!edit) return [];
  return editEffects(edit, edit.isQuiet ? !sedMayPrint(edit.script) : SED_DELETES_ALL.test(edit.script));
}

/** `perl -i`. */
export function perlEffects(args: string[]): FileEffect[] {
  const edit = readInPlaceEdit(args);
  return edit ? editEffects(edit, edit.isQuiet && !PERL_PRINTS.test(edit.script)) : [];
}

/** `yq -i EXPRESSION PATH…`. */
export function yqEffects(args: string[]): FileEffect[] {
  const { operands, has } = parseOptions(args);
  return has("i", "inplace", "in-place") ? effectOnEach("write", operands.slice(1)) : [];
}

function editEffects({ script, paths, keepsBackup }: InPlaceEdit, printsNothing: boolean): FileEffect[] {
  const isScriptKnown = script !== "" && !hasUnknown(script);
  const empties = printsNothing && isScriptKnown && !keepsBackup;
  return effectOnEach("write", paths, empties ? { emptied: "byScript" } : {});
}

/** Undefined without `-i`. */
function readInPlaceEdit(args: string[]): InPlaceEdit | undefined {
  const index = args.findIndex((arg) => IN_PLACE.test(arg));
  if (index < 0) return undefined;

  const [, bundle = "-", attached] = IN_PLACE.exec(args[index]) ?? [];
  const isApart = attached === "" && SUFFIX_APART.test(args[index + 1] ?? "-");
  const suffix = isApart ? args[index + 1] : attached;
  const others = args.toSpliced(index, isApart ? 2 : 1, ...bundle === "-" ? [] : [bundle]);
  const { operands, has, value } = parseOptions(others, "e f expression file");
  const edit = { keepsBackup: suffix !== "", isQuiet: has("n", "quiet", "silent") && !has("p") };

  // The first operand is the script, unless options give that.
  if (has("f", "file")) return { ...edit, script: "", paths: operands };
  if (!has("e", "expression")) return { ...edit, script: operands[0] ?? "", paths: operands.slice(1) };
  const scripts = others.filter((_, at) => SCRIPT_OPTIONS.includes(others[at - 1]));
  return {
    ...edit,
    script: (scripts.length > 1 ? scripts.join("\n") : value("e", "expression")) ?? "",
    paths: operands,
  };
}

function sedMayPrint(script: string): boolean {
  if (script.length > MAX_SED_SCRIPT) return true;
  const commands = script.replace(SED_PATTERN, (_, _delimiter, flags = "") => flags.includes("p") ? "p" : "");
  return SED_PRINTS.test(commands);
}
