import { replyTo } from "../packs/guard/guard.ts";
import { judgeLine } from "../packs/guard/judge.ts";
import { surroundings } from "../packs/guard/surroundings.ts";
import { spell } from "../shell/words.ts";
import { bullets, renderSections } from "../text/fit_context.ts";
import { vaultPath } from "../vault/vault_path.ts";
import { commandVault, type CommonOptions, type ExitCode, show } from "./command.ts";

/** A cmdlet where a command starts is no Bash. */
const CMDLET = /(?:^|[;|{(]\s*)(?:Remove|Get|Set|Move|Copy|Rename|New|Clear|Invoke|Start|Format|ForEach|Where)-[A-Z]/i;

/** Shows what the guard would answer to a command, and why. The command is not run. */
export async function explain(
  options: CommonOptions & { shell?: "bash" | "powershell" },
  ...words: string[]
): Promise<ExitCode> {
  const vault = await commandVault(options);
  const line = words.join(" ");
  const dialect = options.shell ?? (CMDLET.test(line.replace(/"[^"]*"|'[^']*'/g, "")) ? "powershell" : "bash");
  const around = surroundings(vault, vaultPath(vault, Deno.cwd()) ?? "", Deno.env.get);
  const { commands, concerns } = await judgeLine(dialect === "bash" ? "Bash" : "PowerShell", dialect, line, around);
  const { permission, context = [] } = replyTo(concerns, vault.say);
  const reasons = (permission?.reason ?? context).map(({ head }) => head.replace("vault-hooks: ", ""));
  const runs = commands.map(({ name, args, effects }) =>
    spell([name, ...args].join(" ") + effects.map(({ action, path }) => ` [${action} ${path}]`).join(""))
  );
  show(options, { decision: permission?.decision ?? "silent", reasons, commands: runs }, () =>
    renderSections([
      { head: permission?.decision ?? "silent: the client's own permissions decide", lines: bullets(reasons) },
      { head: `Read as ${dialect}:`, lines: bullets(runs) },
    ]));
  return permission ? 1 : 0;
}
