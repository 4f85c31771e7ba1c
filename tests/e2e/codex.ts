// Drives the real Codex through its app server, with a cleared environment, a scratch home and a mock model.
import { ifPresent } from "../../lib/system/reading.ts";
import { read, scratch, write } from "../support/scratch.ts";
import { mockModel, npmPackage, putOnPath, startClient, until } from "./clients.ts";

export const CODEX_VERSION = "0.177.3";
const platform = `codex-linux-${Deno.build.arch === "aarch64" ? "arm64" : "x64"}`;
const packages = await npmPackage("@openai/codex", CODEX_VERSION);
export const CODEX = `${packages}/@openai/${platform}/vendor/${Deno.build.arch}-unknown-linux-musl/bin/codex`;

/** The default model calls its tools from JavaScript. */
function encode({ text, tool, input }, id) {
  const item = tool
    ? {
      type: "custom_tool_call",
      call_id: id,
      name: "exec",
      input: `text(await tools.${tool}(${JSON.stringify(input)}));`,
    }
    : { type: "message", role: "assistant", id, content: [{ type: "output_text", text }] };
  const usage = { input_tokens: 100, output_tokens: 10, total_tokens: 110 };
  return [
    { type: "response.created", response: { id } },
    { type: "response.output_item.done", item },
    { type: "response.completed", response: { id, usage } },
  ].map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join("");
}

export const execs = (cmd, more = {}) => ({ tool: "exec_command", input: { cmd, ...more } });
export const patches = (...lines) => ({
  tool: "apply_patch",
  input: ["*** Begin Patch", ...lines, "*** End Patch", ""].join("\n"),
});

/** Puts Codex on a scratch machine, with a config that keeps it off the network and trusts `project`. */
export function setUpCodex(pc, project, url = "http://127.0.0.1:1") {
  const path = ".codex/config.toml";
  const trustedHooks = ifPresent(() => read(`${pc.home}/${path}`))?.match(/^\[hooks\.state[^]*/m)?.[0] ?? "";
  const config = [
    'model_provider = "mock"',
    "check_for_update_on_startup = false",
    "analytics = { enabled = false }",
    // The scratch home lies in the temp folder, where a real one does not.
    "sandbox_workspace_write = { exclude_slash_tmp = true }",
    "features = { plugins = false, apps = false }",
    `model_providers.mock = { name = "mock", env_key = "MOCK_KEY", base_url = "${url}/v1" }`,
    ...project ? [`projects.${JSON.stringify(project)} = { trust_level = "trusted" }`] : [],
    trustedHooks,
  ];
  write(pc.home, { [path]: config.join("\n") });
  Object.assign(pc.env, { MOCK_KEY: "dummy", SHELL: "/bin/bash", TMPDIR: scratch("tmp") });
  putOnPath(pc, "codex", [CODEX]);
}

/** Starts a session in `cwd`. The user approves what Codex asks and, unless told not to, trusts all hooks. */
export async function codex(pc, cwd, replies = [], { project = cwd, trustsHooks = true } = {}) {
  const model = mockModel(replies, encode);
  setUpCodex(pc, project, model.url);
  const client = startClient(CODEX, ["app-server"], { cwd, env: pc.env, stderr: "null" });
  const eventsOf = (name) => client.events.filter(({ method }) => method === name).map(({ params }) => params);
  let lastId = 0;
  async function call(method, params) {
    const id = ++lastId;
    await client.send({ id, method, params });
    const answer = await until(() => client.events.find((event) => event.id === id && !event.method), method);
    if (answer.error) throw new Error(answer.error.message);
    return answer.result;
  }
  const approved = new Set();
  async function turn(method, params) {
    const [before, from] = [eventsOf("turn/completed").length, model.requests.length];
    await call(method, { threadId, ...params });
    await until(async () => {
      for (const { id } of client.events.filter((event) => event.method?.endsWith("requestApproval"))) {
        if (!approved.has(id)) await client.send({ id, result: { decision: "accept" } });
        approved.add(id);
      }
      return eventsOf("turn/completed").length > before;
    }, "the end of the turn");
    return model.heard(from);
  }

  await call("initialize", { clientInfo: { name: "test", version: "0" } });
  await client.send({ method: "initialized" });
  const [{ hooks, warnings }] = (await call("hooks/list", { cwds: [cwd] })).data;
  if (trustsHooks && hooks.length > 0) {
    const value = Object.fromEntries(hooks.map((hook) => [hook.key, { trusted_hash: hook.currentHash }]));
    const edits = [{ keyPath: "hooks.state", mergeStrategy: "upsert", value }];
    await call("config/batchWrite", { edits, reloadUserConfig: true });
  }
  const started = await call("thread/start", { cwd, sandbox: "workspace-write", approvalPolicy: "on-request" });
  const threadId = started.thread.id;

  const runs = () => eventsOf("hook/completed").map(({ run }) => run);
  return {
    ...model,
    hooks,
    /** Sends a prompt, waits for the turn's end, and gives what the model got in it. */
    say: (text) => turn("turn/start", { input: [{ type: "text", text }] }),
    compact: () => turn("thread/compact/start"),
    /** What the user is shown of the hooks. */
    notices: () =>
      runs().flatMap((run) => run.entries).filter(({ kind }) => kind === "warning").map(({ text }) => text).join("\n"),
    /** What Codex has against the hooks' files, and the runs that it counts as failed. */
    complaints: () => [...warnings, ...runs().filter(({ status }) => status === "failed").map((run) => run.entries)],
    async [Symbol.asyncDispose]() {
      await client.end();
      await model.close();
    },
  };
}
