// The only module that imports unbash.
import { type Command, forEachChild, parse, type Redirection, type SyntaxNode, type Word, type WordPart } from "unbash";
import { isDisk } from "../file_effects.ts";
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
  spend,
  statement,
  subshell,
  TooComplex,
  withHome,
} from "../scope.ts";
import { combine, DEEP, MANY, ONE, STAR, UNKNOWN, withWildcards } from "../words.ts";

/** Records the commands that a Bash script would run, on every branch, and gives what it would print. */
export function readBash(text: string, scope: Scope, input?: Lines): Lines {
  // The parser reads a substitution again at each level, before any limit of ours applies.
  let depth = 0;
  for (const [mark] of text.matchAll(/\$\(|\)/g)) {
    if ((depth = mark === ")" ? Math.max(0, depth - 1) : depth + 1) > 100) throw new TooComplex("nested too deep");
  }
  return run(parse(text), scope, input);
}

function run(node: SyntaxNode, scope: Scope, input?: Lines): Lines {
  switch (node.type) {
    case "Command":
      return runSimple(node, scope, input);
    case "Pipeline":
      if (node.commands.length === 1) return run(node.commands[0], scope, input);
      return node.commands.reduce((lines, command) => run(command, subshell(scope), lines), input) ?? [];
    case "Subshell":
      return run(node.body, subshell(scope), input);
    case "Redirected":
      return run(node.command, scope, redirect(node.redirects, scope) ?? input);
    case "For":
      scope.variables.set(node.name.value, node.wordlist?.flatMap((word) => expand(word, scope)) ?? values("@", scope));
      return looping(scope, () => run(node.body, scope, input));
    case "While":
    case "ArithmeticFor":
      return looping(scope, () => runChildren(node, scope, input));
    case "Word":
      expand(node, scope);
      return [];
    case "Script":
      if (node.errors?.some(({ message }) => /nest|depth/i.test(message))) throw new TooComplex("nested too deep");
      return runChildren(node, scope, input);
    case "Statement":
      return statement(scope, () => run(node.command, scope, input));
    case "If":
    case "Case":
      return branching(scope, () => runChildren(node, scope, input));
    default:
      return runChildren(node, scope, input);
  }
}

function runChildren(node: SyntaxNode, scope: Scope, input?: Lines): Lines {
  const printed: Lines[] = [];
  nested(scope, () => forEachChild(node, (child) => printed.push(run(child, scope, input))));
  return printed.flat();
}

function runSimple(node: Command, scope: Scope, given?: Lines): Lines {
  const words: string[][] = [];
  for (const part of [...node.prefix, ...node.name ? [node.name] : [], ...node.args]) {
    if (part.type === "Word") words.push(expand(part, scope));
    else if (part.type === "Assignment") {
      const { name, value, append } = part;
      const assigned = value.type === "Word"
        ? expand(value, scope, true)
        : value.elements.flatMap((word) => expand(word, scope));
      assign(scope, name, append ? [...values(name, scope), ...assigned] : assigned);
    }
  }
  const input = redirect(node.redirects, scope) ?? given;
  if (/^(?:read|mapfile|readarray)$/.test(words[0]?.[0])) {
    for (const name of words.flat().slice(1)) scope.variables.set(name, input ?? [UNKNOWN]);
  }
  return runWords(words.flat(), scope, input);
}

/** Records what redirections write, and gives what they feed to the command. */
function redirect(redirections: readonly Redirection[], scope: Scope): Lines | undefined {
  let input: Lines | undefined;
  for (const node of redirections) {
    if (node.type === "HereDoc") {
      const { parts, text } = node.body;
      input = (parts ? parts.map((part) => expandPart(part, scope, true).join(" ")).join("") : text).split("\n");
      continue;
    }
    const targets = node.target ? expand(node.target, scope, true) : [];
    if (node.operator === "<<<") input = targets;
    else if (node.operator === "<") input = node.target?.text.startsWith("<(") ? targets : [MANY];
    else if (!node.operator.endsWith("&")) {
      const action = node.operator.endsWith(">>") ? "write" : "replace";
      record(scope, ">", [], targets.map((path) => ({ action: isDisk(path) ? "wipe" : action, path })));
    }
  }
  return input;
}

function expand({ parts, value, text }: Word, scope: Scope, quoted = false): string[] {
  const words = parts ? combine(parts.map((part) => expandPart(part, scope, quoted))) : [value];
  spend(scope, "characters", Math.max(0, words.join("").length - text.length));
  return words.map((word) => (text.startsWith("~") ? withHome(scope, word) : word).replaceAll(`${STAR}${STAR}/`, DEEP));
}

function expandPart(part: WordPart, scope: Scope, quoted: boolean): string[] {
  const split = (found: string[]) => quoted ? found : found.flatMap((text) => withWildcards(text).split(/\s+/));
  switch (part.type) {
    case "Literal":
    case "SingleQuoted":
    case "AnsiCQuoted":
      return [part.value];
    case "Glob":
      return [part.kind === "star" ? STAR : ONE];
    case "ExtendedGlob":
      return [STAR];
    case "DoubleQuoted":
    case "LocaleString":
      return combine(part.parts.map((child) => expandPart(child, scope, true)));
    case "BraceExpansion":
      return /^\{[^{}$`]*,[^{}$`]*\}$/.test(part.text)
        ? withWildcards(part.text.slice(1, -1).replace(/["']/g, "")).split(",")
        : [STAR];
    case "SimpleExpansion":
      return split(values(part.text.slice(1), scope));
    case "ParameterExpansion": {
      const { operation, parameter, prefix } = part;
      const known = prefix ? [UNKNOWN] : values(parameter, scope);
      if (operation && "operand" in operation && operation.operand) expand(operation.operand, scope, true);
      if (!operation || operation.type === "Default") return split(known);
      return known.map((value) =>
        operation.type === "Remove" && operation.operator[0] === "%" ? value.replace(/\.\w+$/, "") : UNKNOWN
      );
    }
    case "CommandExpansion":
    case "ProcessSubstitution": {
      spend(scope, "characters", part.text.length);
      const lines = part.script ? run(part.script, subshell(scope)) : [];
      return lines.length > 0 ? split(lines) : [UNKNOWN];
    }
    case "ArithmeticExpansion":
      runChildren(part, scope);
      return [UNKNOWN];
  }
}

function values(name: string, scope: Scope): string[] {
  if (name === "PWD") return [here(scope)];
  return scope.variables.get(name === "*" ? "@" : name) ?? [/^[@*]$/.test(name) ? MANY : UNKNOWN];
}
