import { each } from "../file_effects.ts";
import { runWords } from "../programs/run_words.ts";
import {
  assign,
  branching,
  here,
  type Lines,
  looping,
  nested,
  record,
  type Scope,
  statement,
  variable,
} from "../scope.ts";
import { combine, MANY, someOf, UNKNOWN } from "../words.ts";
import { parsePowershell, type Part, type Script, type Term } from "./parse_powershell.ts";
import { cmdletOf, runCmdlet } from "./run_cmdlet.ts";

const KEYWORD = /^(?:if|elseif|else|switch|try|catch|finally|trap|function|filter|param|begin|process|end)$/i;
const LOOP = /^(?:foreach|for|while|do)$/i;
/** Members that give the path of the item that they are taken from. */
const PATH_MEMBER = /^(?:fullname|path|pspath|providerpath|name|tostring|trim\w*)$/i;

/** Records the commands that a PowerShell script would run, on every branch, and gives what it would print. */
export function readPowershell(text: string, scope: Scope): Lines {
  return runScript(parsePowershell(text), scope);
}

function runScript(script: Script, scope: Scope): Lines {
  return nested(scope, () =>
    script.flatMap(({ assigns, elements }) => {
      const lines = statement(scope, () =>
        elements.reduce<Lines | undefined>((input, terms) => runElement(terms, scope, input), undefined)) ?? [];
      if (assigns === undefined) {
        return lines;
      }
      // $HOME is read-only: the assignment fails, and the script goes on with the real home folder.
      if (!/^home$/i.test(assigns)) {
        assign(scope, nameOf(assigns), lines);
      }
      return [];
    }));
}

function runElement(all: Term[], scope: Scope, input?: Lines): Lines {
  const isRedirect = (term?: Term) => term?.kind === "operator" && term.text.startsWith(">");
  const terms = all.filter((term, index) => {
    const before = all[index - 1];
    if (before?.kind === "operator" && isRedirect(before)) {
      record(scope, ">", [], each(before.text === ">" ? "replace" : "write", valuesOf(term, scope)));
    }
    return !isRedirect(term) && !isRedirect(before);
  });
  const called = /^(?:&|\.)$/.test(textOf(terms[0]));
  if (called || /^return$/i.test(textOf(terms[0]))) terms.shift();
  const [first, ...rest] = terms;
  if (!first) return [];
  const word = textOf(first);
  if (KEYWORD.test(word)) return branching(scope, () => rest.flatMap((term) => valuesOf(term, scope)));
  if (LOOP.test(word) && !input) return looping(scope, () => rest.flatMap((term) => valuesOf(term, scope)));
  if (first.kind !== "word" || !(first.bare || called) || /^\d+(?:\.\.|$)/.test(word)) return evaluate(terms, scope);

  const program = valuesOf(first, scope)[0] ?? UNKNOWN;
  const cmdlet = cmdletOf(program);
  const item = scope.variables.get("_");
  if (input) scope.variables.set("_", input);
  const args = input ? looping(scope, () => argumentsOf(rest, scope)) : argumentsOf(rest, scope);
  if (item) scope.variables.set("_", item);
  if (cmdlet === "foreach-object") {
    const member = rest.every(({ kind }) => kind === "word") && args.at(-1)?.[0];
    return member ? memberOf(input ?? [], "", member, [], scope) : args.flat();
  }
  if (cmdlet) return runCmdlet(cmdlet, args, scope, input);
  return runWords([program, ...args.flat()], scope, input);
}

/** The values of each argument. A comma joins two into one list, and `@name` spreads a table into several. */
function argumentsOf(terms: Term[], scope: Scope): string[][] {
  const args: string[][] = [];
  terms.forEach((term, index) => {
    if (term.kind === "operator") return;
    const values = valuesOf(term, scope);
    if (textOf(terms[index - 1]) === "," && args.length > 0) args[args.length - 1].push(...values);
    else if (values.length > 1 && values.every((value) => /^-\w+:/.test(value))) {
      args.push(...values.map((value) => [value]));
    } else args.push(values);
  });
  return args;
}

function evaluate(terms: Term[], scope: Scope): Lines {
  let values: Lines = [];
  terms.forEach((term, index) => {
    const [text, before] = [textOf(term), textOf(terms[index - 1])];
    if (text === "," || text === "+") return;
    const next = valuesOf(term, scope);
    if (before === "+") values = combine([values, next]);
    else if (index === 0 || before === ",") {
      values.push(...next.map((value) => /^\d+\.\.\d+$/.test(value) ? MANY : value));
    } else if (text.startsWith("-")) values = [UNKNOWN];
  });
  return values;
}

function valuesOf(term: Term, scope: Scope): Lines {
  if (term.kind !== "word") return term.kind === "block" ? runScript(term.body, scope) : [];
  const pieces: Lines[] = [];
  let type = "";
  for (const part of term.parts) {
    if (typeof part === "string" || "script" in part || "variable" in part) pieces.push(valuesOfPart(part, scope));
    else if ("type" in part) type = part.type;
    else if (type === "hashtable") pieces.push(tableOf(part.args ?? [], scope));
    else {
      const owner = combine(pieces.splice(0));
      const item = scope.variables.get("_");
      scope.variables.set("_", /^(?:foreach|where)$/i.test(part.member) ? owner : item ?? [UNKNOWN]);
      pieces.push(memberOf(owner, type, part.member, runScript(part.args ?? [], scope), scope));
      if (item) scope.variables.set("_", item);
      type = "";
    }
  }
  return combine(pieces);
}

function valuesOfPart(part: Extract<Part, string | { script: Script } | { variable: string }>, scope: Scope): Lines {
  if (typeof part === "string") return [part];
  if ("script" in part) return runScript(part.script, scope);
  const name = nameOf(part.variable);
  if (/^(?:true|false)$/.test(name)) return [name];
  return name === "null" ? [""] : name === "pwd" ? [here(scope)] : variable(scope, name);
}

/** A table as the arguments that splatting would make of it. */
function tableOf(entries: Script, scope: Scope): Lines {
  return entries.flatMap(({ assigns, elements }) =>
    runScript([{ elements }], scope).map((value) => `-${assigns}:${value}`)
  );
}

function memberOf(owner: Lines, type: string, member: string, args: Lines, scope: Scope): Lines {
  if (/^delete(?:directory|file)?$/i.test(member)) {
    const recursive = args.includes("true") || /directory/i.test(member);
    const paths = type ? args.filter((arg) => !/^(?:true|false|[a-z]+(?:Dialogs|Contents|Bin))$/i.test(arg)) : owner;
    record(scope, `${type ? `[${type}]::` : "."}${member}`, args, each("delete", paths, { recursive }));
    return [];
  }
  if (type && /^(?:write|append)all/i.test(member)) {
    record(scope, `[${type}]::${member}`, [], each("write", args.slice(0, 1)));
  }
  if (/^gettemp(?:path|filename)$/i.test(member)) {
    return [`${variable(scope, "TEMP")[0]}/${/name/i.test(member) ? "tmp" : ""}`];
  }
  if (/^where$/i.test(member)) return someOf(owner);
  if (/^(?:get|enumerate)(?:files|directories)$/i.test(member)) return [MANY];
  return !type && PATH_MEMBER.test(member) ? owner : [UNKNOWN];
}

/** The text of an operator, or of a bare word that is nothing but text. */
function textOf(term: Term | undefined): string {
  if (term?.kind === "operator") return term.text;
  return term?.kind === "word" && term.bare && term.parts.length === 1 && typeof term.parts[0] === "string"
    ? term.parts[0]
    : "";
}

function nameOf(variable: string): string {
  return variable.toLowerCase().replace(/^(?:env|script|global|local|using):/, "").replace(/^psitem$/, "_");
}
