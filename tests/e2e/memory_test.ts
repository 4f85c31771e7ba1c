import { PROGRAM, PROGRAM_FLAGS } from "../../lib/install/program.ts";
import { ifPresent } from "../../lib/system/reading.ts";
import { equal, has, lacks } from "../support/assert.ts";
import { BUILD, DENO, installed, machine } from "../support/machine.ts";
import { makeVault, snapshot, write } from "../support/scratch.ts";
import { claude, writes } from "./claude.ts";
import { startClient, until } from "./clients.ts";

const idOf = (session) => session.events.find(({ session_id }) => session_id).session_id;

for (const signal of [undefined, "SIGTERM", "SIGHUP", "SIGKILL"]) {
  Deno.test(`a session ended by ${signal ?? "EOF"} is found whole by the next`, async () => {
    const { pc, root, cli } = await installed({ "sub/a.md": "" }, "--with", "memory", "--scope", "user");
    let release;
    await using first = claude(pc, `${root}/sub`, [
      writes(`${root}/sub/Pump.md`, "x"),
      { text: "The Gardena pump suits the cistern." },
      { text: "Late.", before: () => signal && new Promise((resolve) => release = resolve) },
    ]);
    await first.say("Choose a cistern pump");
    if (!signal) await first.say("And the filter?");
    else {
      await first.send("And the filter?");
      const transcripts = () => Object.values(ifPresent(() => snapshot(`${pc.home}/.claude/projects`)) ?? {}).join();
      await until(() => release && /"role":"user","content":"And the filter/.test(transcripts()));
    }
    await first.end(signal);
    release?.();

    await using next = claude(pc, root);
    has(
      await next.say("Which pump suits our cistern?"),
      "Where the last session stopped",
      "And the filter?",
      "past conversations",
      "Gardena",
    );
    const { messages, status } = JSON.parse((await cli("memory", "show", idOf(first), "--json")).stdout);
    equal(messages.map(({ text }) => text), [
      "Choose a cistern pump",
      "sub/Pump.md",
      "The Gardena pump suits the cistern.",
      "And the filter?",
      ...signal ? [] : ["Late."],
    ]);
    equal(status, signal === "SIGKILL" ? "open" : "closed");
    lacks((await cli("memory", "show", idOf(next))).stdout, "Gardena");
    lacks(await next.say("So which cistern pump?"), "Gardena");
  });
}

Deno.test("a session compacted midway is whole, and recalls its own earlier turns", async () => {
  const { pc, root, cli } = await installed({}, "--with", "memory");
  await using session = claude(pc, root, [
    { text: "The Gardena pump." },
    { text: "<summary>We talked shop.</summary>" },
    { text: "As said." },
  ]);
  await session.say("Choose a cistern pump");
  await session.say("/compact");
  has(await session.say("Which cistern pump was it?"), /past conversations[^]*Gardena/);
  await session.end();
  const { messages } = JSON.parse((await cli("memory", "show", idOf(session), "--json")).stdout);
  equal(messages.map(({ role }) => role), ["prompt", "answer", "snapshot", "compaction", "prompt", "answer"]);
});

Deno.test("a subagent's report is learned", async () => {
  const { pc, root, cli } = await installed({}, "--with", "memory");
  await using session = claude(pc, root, [
    {
      tool: "Agent",
      input: { description: "R", prompt: "SUBTASK", subagent_type: "general-purpose", run_in_background: false },
    },
    { when: "SUBTASK", text: "Larch outlasts spruce. ".repeat(12) },
  ]);
  await session.say("Research");
  has((await cli("memory", "list")).stdout, /research +0.6 +Larch outlasts/);
});

const serve = (root) => [...PROGRAM_FLAGS, `${BUILD}/${PROGRAM}`, "memory", "serve", "--vault", root];

Deno.test("mcp_tool hooks reach the server under their old names, with every argument a string", async () => {
  const [pc, root] = [machine(), makeVault()];
  const hook = (tool, input) => [{ hooks: [{ type: "mcp_tool", server: "nex", tool, input }] }];
  const session_id = "${session_id}";
  write(root, {
    ".mcp.json": JSON.stringify({
      mcpServers: { nex: { command: DENO, args: [...serve(root), "--tool-prefix", "nex"] } },
    }),
    ".claude/settings.json": JSON.stringify({
      hooks: {
        UserPromptSubmit: hook("nex_search", { query: "${prompt}", limit: "3" }),
        Stop: hook("nex_summarize", { session_id, last_assistant_message: "${last_assistant_message}" }),
        PostToolUse: hook("nex_learn", { content: "${tool_input.content}", confidence: "0.6", category: "${missing}" }),
        SessionEnd: hook("nex_session_end", { session_id }),
      },
    }),
  });
  await using session = claude(pc, root, [writes(`${root}/a.md`, "Voles hate mesh"), { text: "The Gardena pump." }]);
  await session.say("Choose a cistern pump");
  await session.say("/clear");
  has(await session.say("cistern pump and voles"), "Gardena", "Voles hate mesh");
  has((await pc.cli(["memory", "list", "--vault", root])).stdout, /closed .* Choose a cistern pump/, /note +0.6/);
});

Deno.test("memory_search gives the hits of `search --json` as structured content", async () => {
  const { pc, root, cli } = await installed({}, "--with", "memory");
  await cli("memory", "learn", "Larch lasts");
  const client = startClient(DENO, serve(root), { cwd: root, env: pc.env });
  const call = async (id, method, params) => {
    await client.send({ jsonrpc: "2.0", id, method, params });
    return (await until(() => client.events.find((event) => event.id === id))).result;
  };
  await call(1, "initialize", {
    protocolVersion: "2025-06-18",
    capabilities: {},
    clientInfo: { name: "t", version: "1" },
  });
  equal((await call(2, "tools/list")).tools.map(({ name }) => name), [
    "memory_search",
    "memory_learn",
    "memory_summarize",
    "memory_session_end",
  ]);
  const search = (id, limit) => call(id, "tools/call", { name: "memory_search", arguments: { query: "larch", limit } });
  const { hits } = JSON.parse((await cli("memory", "search", "larch", "--json")).stdout);
  equal((await search(3, 2)).structuredContent.hits, hits);
  equal((await search(4, "many")).isError, true);
  await client.end();
});

Deno.test("a session in a subfolder, where the client loads no local hooks, is caught up", async () => {
  const { pc, root } = await installed({ "sub/a.md": "" }, "--with", "memory");
  for (const cwd of [`${root}/sub`, write(`${root}-other`, { "a.md": "" })]) {
    await using session = claude(pc, cwd);
    await session.say(`Work in ${cwd}.`);
  }
  await using next = claude(pc, root);
  has(await next.say("Hello"), `Asked: Work in ${root}/sub.`);
});
