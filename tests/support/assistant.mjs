// Talks to `geoloop mcp`, through the protocol's two official clients or line by line.
import assert from "node:assert/strict";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { Client as EarlierClient } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport as EarlierTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { GEOLOOP, SANITIZER_ENV } from "./sandbox.mjs";

const ABOUT = { name: "test", version: "1" };
const STYLES = {
  handshake: () => [new EarlierClient(ABOUT), EarlierTransport],
  stateless: () => [
    new Client(ABOUT, { versionNegotiation: { mode: { pin: "2026-07-28" } } }),
    StdioClientTransport,
  ],
};

/** Once they have listed the tools, both clients hold each result against its schema. */
export async function withAssistant(box, { style, args, env }, body) {
  const [client, Transport] = STYLES[style]();
  const server = { command: GEOLOOP, args: ["mcp", ...args], cwd: box.folder };
  await client.connect(new Transport({ ...server, env: { ...SANITIZER_ENV, ...env } }));
  const call = (name, given = {}) => client.callTool({ name, arguments: given });
  async function ask(name, given) {
    const { isError, content, structuredContent } = await call(name, given);
    assert.equal(isError, false, content[0].text);
    assert.deepEqual(JSON.parse(content[0].text), structuredContent);
    assert.ok(content[0].text.length < 12_000, `${name} is too long`);
    return structuredContent;
  }
  async function refusal(name, given) {
    const { isError, content } = await call(name, given);
    assert.equal(isError, true);
    return content[0].text;
  }
  try {
    await body({ ask, refusal, tools: (await client.listTools()).tools });
  } finally {
    await client.close();
  }
}

/** Sends each message, or each string as it is, and gives the replies. */
export function exchange(box, args, messages) {
  const lines = messages.map((each) => (typeof each === "string" ? each : JSON.stringify(each)));
  const { stdout, stderr } = box.exits(0, ["mcp", ...args], { input: lines.join("\n") });
  assert.equal(stderr, "");
  return stdout
    .split("\n")
    .slice(0, -1)
    .map((line) => JSON.parse(line));
}
