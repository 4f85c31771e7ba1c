// The lines that Codex and Copilot run on Windows, in a real PowerShell.
import { handlersIn } from "../../lib/agents/common/settings_text.ts";
import { onPath } from "../../lib/system/environment.ts";
import { equal, has } from "../support/assert.ts";
import { answerOf, machine } from "../support/machine.ts";
import { dueHandlers } from "../support/matchers.ts";
import { makeVault, read } from "../support/scratch.ts";

const PWSH = Deno.env.get("PWSH") ?? onPath("pwsh");
const NAME = "Jörg’s [2024] 'vault' $(ni x) `n $env:HOME; & %PATH% „a“";

for (
  const [agent, file, key] of [["codex", ".codex/hooks.json", "commandWindows"], [
    "claude",
    ".claude/settings",
    "powershell",
  ]]
) {
  for (const scope of ["local", "project"]) {
    Deno.test(`in PowerShell, the vault's path stays text (${key}, ${scope} scope)`, async () => {
      const [pc, root] = [machine(), makeVault({ "Übung/a.md": "text" }, NAME)];
      await pc.install(root, "--agent", agent, "--scope", scope, "--with", "guard");
      const path = agent === "codex" ? file : `${file}${scope === "local" ? ".local" : ""}.json`;
      const event = {
        hook_event_name: "PreToolUse",
        cwd: root,
        tool_name: "Bash",
        tool_input: { command: "rm -r Übung" },
      };
      const [handler] = dueHandlers(handlersIn(read(`${root}/${path}`), path), event);

      const env = {
        CLAUDE_PROJECT_DIR: root,
        DOTNET_SYSTEM_GLOBALIZATION_INVARIANT: "1",
        POWERSHELL_TELEMETRY_OPTOUT: "1",
        POWERSHELL_UPDATECHECK: "Off",
      };
      const options = { cwd: `${root}/Übung`, stdin: JSON.stringify(event), env };
      const answer = answerOf(await pc.run(PWSH, ["-NoProfile", "-Command", handler[key]], options));
      has(answer.reason, "deletes 1 note in Übung/");
      equal([...Deno.readDirSync(options.cwd)].map(({ name }) => name), ["a.md"]);
    });
  }
}
