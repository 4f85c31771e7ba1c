// Drives the real Pi in RPC mode, with a cleared environment, a scratch home and a mock model.
import { onPath } from "../../lib/system/environment.ts";
import { write } from "../support/scratch.ts";
import { mockModel, npmPackage, startClient, until } from "./clients.ts";

const PACKAGE = "@earendil-works/pi-coding-agent";
/** Pi needs Node 22.19. */
const NODE = Deno.env.get("PI_NODE") ?? onPath("node");
export const PI = [
  NODE,
  `${await npmPackage(PACKAGE, "1.10.0")}/${PACKAGE}/dist/bundle/cli.js`,
  "--provider",
  "mock",
  "--model",
  "m",
];

function encode({ text, tool, input }, id) {
  const call = { index: 0, id, type: "function", function: { name: tool, arguments: JSON.stringify(input) } };
  return [
    { delta: { role: "assistant", ...tool ? { tool_calls: [call] } : { content: text } } },
    { delta: {}, finish_reason: tool ? "tool_calls" : "stop" },
  ].map((choice) => `data: ${JSON.stringify({ choices: [{ index: 0, ...choice }] })}\n\n`).join("") +
    "data: [DONE]\n\n";
}

/** Starts a model, and points the scratch machine's Pi at it. */
export function piModel(pc, replies) {
  const model = mockModel(replies, encode);
  const mock = { baseUrl: `${model.url}/v1`, api: "openai-completions", apiKey: "dummy", models: [{ id: "m" }] };
  write(pc.home, {
    ".pi/agent/models.json": JSON.stringify({ providers: { mock } }),
    ".pi/agent/settings.json": '{"compaction":{"keepRecentTokens":1}}',
  });
  pc.env.PI_OFFLINE = "1";
  return { ...model, [Symbol.asyncDispose]: model.close };
}

/** Starts a session in `cwd` on the scratch machine `pc`. */
export function pi(pc, cwd, replies = [], args = []) {
  const model = piModel(pc, replies);
  const client = startClient(NODE, [...PI.slice(1), "--mode", "rpc", ...args], { cwd, env: pc.env });
  const turns = () => client.events.filter(({ type }) => type === "agent_settled").length;
  return {
    ...model,
    ...client,
    async say(message) {
      const [before, from] = [turns(), model.requests.length];
      await client.send({ type: "prompt", message });
      await until(() => turns() > before, `the end of the turn "${message}"`);
      return model.heard(from);
    },
    notices: () => client.events.filter(({ method }) => method === "notify").map(({ message }) => message).join("\n"),
    async [Symbol.asyncDispose]() {
      await client.end();
      await model.close();
    },
  };
}

export const bash = (command) => ({ tool: "bash", input: { command } });
