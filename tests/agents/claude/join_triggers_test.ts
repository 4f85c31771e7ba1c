import { registrationsFor } from "../../../lib/agents/claude/registrar.ts";
import { testRows } from "../../support/rows.ts";

const WEB = { event: "afterTool", tools: ["web"], timeoutSeconds: 30 };
const SHELL = { ...WEB, tools: ["shell"] };

function entriesFor(triggers) {
  const registrations = registrationsFor("local", {
    launches: [{ scope: "local", command: "deno", args: [], triggers }],
  });
  return registrations.map(({ matcher, handler }) => [matcher, handler.timeout, handler.if].filter(Boolean).join(" "));
}

testRows("triggers that differ", entriesFor, [
  ["only in their tools share an entry", [WEB, SHELL], ["WebSearch|WebFetch|Bash|PowerShell 30"]],
  ["in their timeout do not", [WEB, { ...SHELL, timeoutSeconds: 5 }], ["WebSearch|WebFetch 30", "Bash|PowerShell 5"]],
  ["in their program do not", [WEB, { ...SHELL, program: "git" }], ["WebSearch|WebFetch 30", "Bash 30 Bash(git *)"]],
]);
