// A short review by the official TypeScript client. It prints what it saw, as JSON.

import {
  Client,
  DEFAULT_REQUEST_TIMEOUT_MSEC,
  StreamableHTTPClientTransport,
} from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";

const [transport, server, link, python] = process.argv.slice(2);
const client = new Client({ name: "test", version: "1" });
await client.connect(
  transport === "http"
    ? new StreamableHTTPClientTransport(new URL("/mcp", server))
    : new StdioClientTransport({
        command: python,
        args: ["-m", "coedit", "mcp", "--server", server],
      }),
);

async function use(name, fields) {
  const result = await client.callTool({ name, arguments: { link, ...fields } });
  if (result.isError) throw new Error(result.content[0].text);
  return result.content[0].text;
}

const { tools } = await client.listTools();
const wait = tools.find((tool) => tool.name === "wait_for_events");
await use("read");
await use("suggest", { quote: "Friday", content: "Monday" });
console.log(
  JSON.stringify({
    tools: tools.map((tool) => tool.name),
    longestWaitMs: 1000 * wait.inputSchema.properties.seconds.description.match(/after (\d+)/)[1],
    clientTimeoutMs: DEFAULT_REQUEST_TIMEOUT_MSEC,
    events: await use("wait_for_events", { after: 0, name: "other" }),
    unknownTool: await use("rewrite").catch((error) => error.code),
  }),
);
await client.close();
