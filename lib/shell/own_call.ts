import { type Options, parseOptions } from "./options.ts";

const VALUED_OPTIONS = "vault state turn path with without scope agent checker language before at since until";
const OWN_SCRIPT = /(?:vault-hooks[\\/]program[\\/]main\.js|lib[\\/]cli[\\/]main\.ts)$/;

/** The arguments of a call of vault-hooks itself, installed or from a checkout. The first operand is its verb. */
export function ownCall(name: string, args: string[]): Options | undefined {
  if (name === "vault-hooks") return parseOptions(args, VALUED_OPTIONS);

  // So the command spells itself while it has no launcher.
  const script = name === "deno" && args[0] === "run" ? args.findIndex((arg) => OWN_SCRIPT.test(arg)) : -1;
  if (script >= 0) return parseOptions(args.slice(script + 1), VALUED_OPTIONS);

  const isFromCheckout = name === "deno" && args[0] === "task" && args[1] === "cli";
  return isFromCheckout ? parseOptions(args.slice(2), VALUED_OPTIONS) : undefined;
}
