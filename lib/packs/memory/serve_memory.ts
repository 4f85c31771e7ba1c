// The only module that imports the MCP SDK.
import { type CallToolResult, McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { toStandardJsonSchema } from "@valibot/to-json-schema";
import project from "../../../deno.json" with { type: "json" };
import { reasonOf } from "../../messages/localized_error.ts";
import {
  learnTool,
  searchTool,
  type ServedMemory,
  sessionEndTool,
  summarizeTool,
  TOOL_INPUTS,
  type ToolAnswer,
} from "./mcp_tools.ts";

/** Serves the memory over MCP on stdio. The tools' names start with `prefix`. */
export function serveMemory(served: ServedMemory, prefix: string): void {
  serveStdio(() => createServer(served, prefix));
}

function createServer(served: ServedMemory, prefix: string): McpServer {
  const server = new McpServer({ name: "vault-hooks-memory", version: project.version });
  const descriptions = served.vault.messages.memory.tools;
  const sessionInput = toStandardJsonSchema(TOOL_INPUTS.session);

  server.registerTool(
    `${prefix}_search`,
    { description: descriptions.search, inputSchema: toStandardJsonSchema(TOOL_INPUTS.search) },
    (input) => resultOf(searchTool, served, input),
  );
  server.registerTool(
    `${prefix}_learn`,
    { description: descriptions.learn, inputSchema: toStandardJsonSchema(TOOL_INPUTS.learn) },
    (input) => resultOf(learnTool, served, input),
  );
  server.registerTool(
    `${prefix}_summarize`,
    { description: descriptions.summarize, inputSchema: sessionInput },
    (input) => resultOf(summarizeTool, served, input),
  );
  server.registerTool(
    `${prefix}_session_end`,
    { description: descriptions.sessionEnd, inputSchema: sessionInput },
    (input) => resultOf(sessionEndTool, served, input),
  );
  return server;
}

/** The SDK would turn an error into a result too, but always in English. */
function resultOf<Input>(
  tool: (served: ServedMemory, input: Input) => ToolAnswer,
  served: ServedMemory,
  input: Input,
): CallToolResult {
  try {
    const { text, data } = tool(served, input);
    return { content: [{ type: "text", text }], structuredContent: data };
  } catch (error) {
    return { content: [{ type: "text", text: reasonOf(error, served.vault.messages) }], isError: true };
  }
}
