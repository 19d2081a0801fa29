import assert from "node:assert/strict";
import { exchange } from "../support/assistant.mjs";
import { assertShows, scenario } from "../support/sandbox.mjs";

const request = (id, method, params) => ({ jsonrpc: "2.0", id, method, params });
const NOTIFICATION = request(undefined, "notifications/cancelled", { requestId: 1 });
const meta = (version = "2026-07-28", capabilities = {}) => ({
  _meta: {
    "io.modelcontextprotocol/protocolVersion": version,
    "io.modelcontextprotocol/clientCapabilities": capabilities,
  },
});
const outcomeOf = ({ id, error }) => [id, error?.code ?? "done"];

scenario("each bad message gets its own error, and the server goes on", (box) => {
  const before = box.list();
  const cases = [
    [request(1, "tools/list"), 1, -32602],
    [request(2, "tools/list", meta("2026-07-28", null)), 2, -32602],
    [request(3, "tools/list", meta("2031-01-01")), 3, -32022],
    [request(4, "ping", meta()), 4, -32601],
    [request(0, "server/discover", meta()), 0, "done"],
    [request("a", "initialize", { protocolVersion: "1999-01-01" }), "a", "done"],
    ['{"jsonrpc":', null, -32700],
    ["[".repeat(100_000), null, -32700],
    [request(5, "ping", { padding: "x".repeat(1 << 20) }), null, -32600],
    [[request(6, "ping")], null, -32600],
    [request(null, "ping"), null, -32600],
    [{ id: 7, method: "ping" }, 7, -32600],
    [request(8, "resources/list"), 8, -32601],
    [request(9, "tools/call", { name: "add_action" }), 9, -32602],
    [request(10, "tools/call", { name: "list_clients", arguments: [] }), 10, -32602],
    [`${JSON.stringify(request(11, "ping"))}\r`, 11, "done"],
    [request(12, "tools/call", { name: "get_standing", ...meta() }), 12, "done"],
  ];
  const replies = exchange(box, [], ["", NOTIFICATION, ...cases.map(([message]) => message)]);
  assert.deepEqual(
    replies.map(outcomeOf),
    cases.map(([, ...outcome]) => outcome),
  );
  assert.equal(replies[2].error.data.requested, "2031-01-01");
  assert.equal(replies[4].result.supportedVersions[0], "2026-07-28");
  assert.equal(replies[5].result.protocolVersion, "2025-11-25");
  const { resultType, isError, content } = replies.at(-1).result;
  assert.deepEqual([resultType, isError], ["complete", true]);
  assertShows(content[0].text, "Start a client");
  assert.deepEqual(box.list(), before);
});

scenario("the one version that has batches is answered in batches", (box) => {
  const opening = request(0, "initialize", { protocolVersion: "2025-03-26" });
  const batch = [request(1, "ping"), NOTIFICATION, 7];
  const [opened, answers, ...rest] = exchange(box, [], [opening, [NOTIFICATION], batch]);
  assert.equal(opened.result.protocolVersion, "2025-03-26");
  assert.deepEqual([...answers, ...rest].flatMap(outcomeOf), [1, "done", null, -32600]);
});

scenario("a folder that is not there is refused at the start, on standard error", (box) => {
  const { stdout, stderr } = box.exits(2, ["mcp", "--dir", "nowhere"]);
  assert.equal(stdout, "");
  assertShows(stderr, "not a folder");
});
