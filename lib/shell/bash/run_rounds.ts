import { asLoopBody } from "../control_flow.ts";
import { countUsage } from "../limits.ts";
import { assignVariable, type Lines, type Scope } from "../scope.ts";

/** Past either, one round stands for all that are left. */
const MAX_ROUNDS = 50;
const MAX_COMMANDS = 300;

/** Reads the body of `for name in values`. Round by round, `mv "$a" "$a.old"` keeps its pairs. */
export function runRounds(name: string, values: string[], scope: Scope, runBody: () => Lines): Lines {
  const printed: Lines[] = [];
  const afterAnyRound = new Map<string, Set<string>>();

  let left = values;
  do {
    const takesOne = values.length <= MAX_ROUNDS && scope.usage.commands <= MAX_COMMANDS;
    const round = takesOne ? left.slice(0, 1) : left;
    left = left.slice(round.length);

    countUsage(scope.usage, "commands", 1);
    scope.variables.set(name, round);
    scope.loopItem = round[0];
    printed.push(asLoopBody(scope, runBody));
    if (takesOne && values.length > 1) addVariables(afterAnyRound, scope);
  } while (left.length > 0);

  // A `break` may make any round the last.
  if (afterAnyRound.size > 0) addVariables(afterAnyRound, scope);
  for (const [variable, seen] of afterAnyRound) assignVariable(scope, variable, [...seen]);
  return printed.flat();
}

function addVariables(seen: Map<string, Set<string>>, { variables }: Scope): void {
  for (const [name, values] of variables) seen.set(name, new Set([...seen.get(name) ?? [], ...values]));
}
