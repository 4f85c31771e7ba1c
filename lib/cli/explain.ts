import { guardContext, judgeLine, verdictOn } from "../packs/guard/mod.ts";
import { CONFIG_TOOL_NAMES, type ShellCall } from "../protocol/mod.ts";
import { type Command, spell } from "../shell/mod.ts";
import { bullets, renderSections } from "../text/mod.ts";
import { vaultPath } from "../vault/mod.ts";
import { commandVault, type CommonOptions, type ExitCode, show } from "./command.ts";

type ShellName = ShellCall["dialect"];

/** A line is taken for PowerShell if one of its commands starts like a cmdlet, such as `Remove-Item`. */
const CMDLET = /(?:^|[;|{(]\s*)(?:Remove|Get|Set|Move|Copy|Rename|New|Clear|Invoke|Start|Format|ForEach|Where)-[A-Z]/i;
const QUOTED = /"[^"]*"|'[^']*'/g;

/** Shows what the guard would answer to a command, and why. The command is not run. */
export async function explain(options: CommonOptions & { shell?: ShellName }, ...words: string[]): Promise<ExitCode> {
  const vault = await commandVault(options);
  const line = words.join(" ");
  const dialect = options.shell ?? guessDialect(line);

  // From outside the vault, the line is read as if it were typed in the root.
  const context = guardContext(vault, vaultPath(vault, Deno.cwd()) ?? "", Deno.env.get);
  const judgement = await judgeLine({ name: CONFIG_TOOL_NAMES[dialect], dialect, line }, context);
  const verdict = verdictOn(judgement.concerns, vault.messages);

  const { decision, rules } = verdict;
  const reasons = verdict.closing ? [...verdict.reasons, verdict.closing] : verdict.reasons;
  const commands = judgement.commands.map(showCommand);
  const say = vault.messages.guard.explain;
  show(options, { decision, rules, reasons, commands }, () =>
    renderSections([
      { head: decision === "silent" ? say.silent : decision, lines: bullets(reasons) },
      ...rules.length > 0 ? [{ head: say.rules(rules) }] : [],
      { head: say.readAs(dialect), lines: bullets(commands) },
    ]));
  return decision === "silent" ? 0 : 1;
}

function guessDialect(line: string): ShellName {
  return CMDLET.test(line.replace(QUOTED, "")) ? "powershell" : "bash";
}

/** A command with its effects, such as `rm *.md [delete Inbox/*.md]`. */
function showCommand({ name, args, effects }: Command): string {
  const shownEffects = effects.map(({ action, path }) => `[${action} ${path}]`);
  return spell([name, ...args, ...shownEffects].join(" "));
}
