// The programs that edit files in place.
import { effectOnEach, type FileEffect } from "../command.ts";
import { parseOptions } from "../options.ts";
import { hasUnknown } from "../words.ts";

/** The parsed arguments of sed, perl or awk. */
interface InPlaceEdit {
  /** Empty if the script is in a file. */
  script: string;
  paths: string[];
  keepsBackup: boolean;
  /** With `-n`, only what the script prints is written back. */
  isQuiet?: boolean;
}

/** `-i`, alone or after other flags as in `-pi`. The rest of the argument is the backup's suffix: `-i.bak`. */
const IN_PLACE = /^(?:(-[anprsuwzlE0-9]*)i|--in-place=?)(.*)$/s;
/** On macOS the suffix is the next argument: `-i .bak`, or `-i ''` for no backup. */
const SUFFIX_APART = /^(?:\.\w+)?$/;
const SCRIPT_OPTIONS = ["-e", "--expression"];

/** `s/from/to/flags` with any delimiter, or an `/address/`. */
const SED_PATTERN = /s([^\w\s\\])(?:\\.|(?!\1)[^\\\n])*\1(?:\\.|(?!\1)[^\\\n])*\1(\w*)|\/(?:\\.|[^\\/\n])*\/I?/g;
const MAX_SED_SCRIPT = 2000;
const SED_PRINTS = /[pPl=aicrR]/;
const SED_DELETES_ALL = /^\s*(?:1,\$)?d\s*$/;
const PERL_PRINTS = /\b(?:print|printf|say)\b/;
/** A program of one `{ action }`. Without a second rule, such as the usual `1`, only the action can print. */
const AWK_ONE_ACTION = /^[^{};\n]*\{[^{}]*\}\s*$/;
const AWK_BACKUP_SUFFIX = /inplace(?:::|_)suffix=/i;

/** `sed -i`. */
export function sedEffects(args: string[]): FileEffect[] {
  const edit = readInPlaceEdit(args);
  if (!edit) return [];
  return inPlaceEffects(edit, edit.isQuiet ? !sedMayPrint(edit.script) : SED_DELETES_ALL.test(edit.script));
}

/** `perl -i`. */
export function perlEffects(args: string[]): FileEffect[] {
  const edit = readInPlaceEdit(args);
  return edit ? inPlaceEffects(edit, edit.isQuiet && !PERL_PRINTS.test(edit.script)) : [];
}

/** `awk -i inplace PROGRAM PATH…`, as GNU's awk has it. */
export function awkEffects(args: string[]): FileEffect[] {
  const { operands, has, value } = parseOptions(args, "i v F f include assign field-separator file");
  if (value("i", "include") !== "inplace") return [];

  const [script = "", ...paths] = has("f", "file") ? ["", ...operands] : operands;
  const keepsBackup = args.some((arg) => AWK_BACKUP_SUFFIX.test(arg));
  return inPlaceEffects({ script, paths, keepsBackup }, AWK_ONE_ACTION.test(script) && !script.includes("print"));
}

/** `yq -i EXPRESSION PATH…`. */
export function yqEffects(args: string[]): FileEffect[] {
  const { operands, has } = parseOptions(args);
  return has("i", "inplace", "in-place") ? effectOnEach("write", operands.slice(1)) : [];
}

function inPlaceEffects({ script, paths, keepsBackup }: InPlaceEdit, printsNothing = false): FileEffect[] {
  const isScriptKnown = script !== "" && !hasUnknown(script);
  const empties = printsNothing && isScriptKnown && !keepsBackup;
  return effectOnEach("write", paths, empties ? { emptied: "byScript" } : {});
}

/** Parses the arguments of sed or perl. Returns undefined without `-i`. */
function readInPlaceEdit(args: string[]): InPlaceEdit | undefined {
  const inPlace = takeInPlaceOption(args);
  if (!inPlace) return undefined;

  const { suffix, otherArgs } = inPlace;
  const { operands, has, value } = parseOptions(otherArgs, "e f expression file");
  const edit = { keepsBackup: suffix !== "", isQuiet: has("n", "quiet", "silent") && !has("p") };

  // The first operand is the script, unless options give that.
  if (has("f", "file")) return { ...edit, script: "", paths: operands };
  if (!has("e", "expression")) return { ...edit, script: operands[0] ?? "", paths: operands.slice(1) };

  // Of an option that is given several times, `value` has only the last.
  const scripts = otherArgs.filter((_, at) => SCRIPT_OPTIONS.includes(otherArgs[at - 1]));
  const script = scripts.length > 1 ? scripts.join("\n") : value("e", "expression");
  return { ...edit, script: script ?? "", paths: operands };
}

/** Takes `-i` and the suffix of its backup out of the arguments, since getopt's rules do not hold for it. */
function takeInPlaceOption(args: string[]): { suffix: string; otherArgs: string[] } | undefined {
  const index = args.findIndex((arg) => IN_PLACE.test(arg));
  if (index < 0) return undefined;

  const [, bundle = "-", attached] = IN_PLACE.exec(args[index]) ?? [];
  const before = bundle === "-" ? args.slice(0, index) : [...args.slice(0, index), bundle];
  const after = args.slice(index + 1);

  const isSuffixApart = attached === "" && after.length > 0 && SUFFIX_APART.test(after[0]);
  if (isSuffixApart) return { suffix: after[0], otherArgs: [...before, ...after.slice(1)] };
  return { suffix: attached, otherArgs: [...before, ...after] };
}

function sedMayPrint(script: string): boolean {
  if (script.length > MAX_SED_SCRIPT) return true;
  const commands = script.replace(SED_PATTERN, (_, _delimiter, flags = "") => flags.includes("p") ? "p" : "");
  return SED_PRINTS.test(commands);
}
