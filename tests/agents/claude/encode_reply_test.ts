import { encodeReply } from "../../../lib/agents/common/hook_format.ts";
import { en } from "../../../lib/messages/en/mod.ts";
import { assert, equal } from "../../support/assert.ts";
import { testRows } from "../../support/rows.ts";

const sections = (head, ...lines) => [{ head, lines }];

function printed([kind, reply]) {
  const { stdout, ...rest } = encodeReply(kind, reply, en);
  equal(rest, {});
  return stdout && JSON.parse(stdout);
}

testRows("encodeReply() prints", printed, [
  ["nothing for an empty reply", ["afterTool", {}], undefined],
  ["nothing for empty lists", ["stop", { context: [], notices: [] }], undefined],
  ["context under the event's name", ["afterTool", { context: sections("Head", "line") }], {
    hookSpecificOutput: { hookEventName: "PostToolUse", additionalContext: "Head\nline" },
  }],
  ["standing rules before the context", ["prompt", { context: sections("Hint"), standing: sections("Rules") }], {
    hookSpecificOutput: { hookEventName: "UserPromptSubmit", additionalContext: "Rules\nHint" },
  }],
  ["context at a stop as a block", ["stop", { context: sections("Go on") }], { decision: "block", reason: "Go on" }],
  ["a question with its reason", ["beforeTool", { permission: { decision: "ask", reason: sections("Why") } }], {
    hookSpecificOutput: { hookEventName: "PreToolUse", permissionDecision: "ask", permissionDecisionReason: "Why" },
  }],
  ["a refusal with its reason", ["beforeTool", { permission: { decision: "deny", reason: sections("Why") } }], {
    hookSpecificOutput: { hookEventName: "PreToolUse", permissionDecision: "deny", permissionDecisionReason: "Why" },
  }],
  ["notices for the user, which block no stop", ["stop", { notices: ["one", "two"] }], {
    systemMessage: "vault-hooks: one\ntwo",
  }],
]);

Deno.test("encodeReply() wakes the agent by exit 2 and stderr", () => {
  equal(encodeReply("stop", { wake: sections("Wake up") }, en), { stderr: "Wake up", exitCode: 2 });
});

Deno.test("encodeReply() keeps the context within 40 lines", () => {
  const output = printed(["start", { context: sections("Head", ...Array(100).fill("line")) }]);
  assert.ok(output.hookSpecificOutput.additionalContext.split("\n").length <= 40);
});
