// Drives the real Pi in RPC mode, with a cleared environment, a scratch home and a mock model.
import { onPath } from "../../lib/system/environment.ts";
import { read, write } from "../support/scratch.ts";
import { asChatCompletion, mockModel, npmPackage, startClient, until } from "./clients.ts";

const PACKAGE = "@earendil-works/pi-coding-agent";
/** Pi needs Node 22.19. */
const NODE = Deno.env.get("PI_NODE") ?? onPath("node");
const MOCK_MODEL = ["--provider", "mock", "--model", "m"];

/** The words that start a version of Pi. */
export async function piOfVersion(version) {
  const folder = `${await npmPackage(PACKAGE, version)}/${PACKAGE}`;
  return [NODE, `${folder}/${JSON.parse(read(`${folder}/package.json`)).bin.pi}`];
}

const NEWEST = await piOfVersion("1.10.0");
export const PI = [...NEWEST, ...MOCK_MODEL];

/** Starts a model, and points the scratch machine's Pi at it. */
export function piModel(pc, replies) {
  const model = mockModel(replies, asChatCompletion);
  const mock = { baseUrl: `${model.url}/v1`, api: "openai-completions", apiKey: "dummy", models: [{ id: "m" }] };
  write(pc.home, {
    ".pi/agent/models.json": JSON.stringify({ providers: { mock } }),
    ".pi/agent/settings.json": '{"compaction":{"keepRecentTokens":1}}',
  });
  pc.env.PI_OFFLINE = "1";
  return { ...model, [Symbol.asyncDispose]: model.close };
}

/** Starts a session in `cwd` on the scratch machine `pc`. */
export function pi(pc, cwd, replies = [], args = [], [node, script] = NEWEST) {
  const model = piModel(pc, replies);
  const client = startClient(node, [script, ...MOCK_MODEL, "--mode", "rpc", ...args], { cwd, env: pc.env });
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
