import { decodePiPrompt } from "../../../lib/agents/pi/adapter.ts";
import { testRows } from "../../support/rows.ts";

const SKILL = '<skill name="daily" location="/vault/SKILL.md">\nWrite the day down.\n</skill>';

testRows("decodePiPrompt()", decodePiPrompt, [
  ["keeps a request", "Sow the beans", { text: "Sow the beans", kind: "request" }],
  ["knows a mere assent", "ok, go on", { text: "ok, go on", kind: "assent" }],
  ["turns an expanded skill back into its command", `${SKILL}\n\ntoday`, { text: "/daily today", kind: "command" }],
  ["does so without arguments too", SKILL, { text: "/daily ", kind: "command" }],
  ["leaves a skill that the user quotes", `Read ${SKILL}`, { text: `Read ${SKILL}`, kind: "request" }],
  ["knows the extension's wake-up", "[vault-hooks] A pane stalls", {
    text: "[vault-hooks] A pane stalls",
    kind: "machine",
  }],
  ["takes a mention of it for a request", "What is [vault-hooks]?", {
    text: "What is [vault-hooks]?",
    kind: "request",
  }],
]);
