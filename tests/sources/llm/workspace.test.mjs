// An Anthropic key that spans workspaces.
import assert from "node:assert/strict";
import { collecting, QUESTIONS } from "../../support/collecting.mjs";
import { assertShows } from "../../support/sandbox.mjs";
import { answer, reply } from "../../support/service-server.mjs";

const HEADER = "anthropic-workspace-id";
const unscoped = reply(400, {
  type: "error",
  error: { type: "invalid_request_error", message: `This key needs the ${HEADER} header` },
});

collecting("the engine stops at once, and goes on with the id", async (site, server) => {
  server.script = ({ headers }) => (headers[HEADER] === "wrkspc_01" ? answer() : unscoped);
  site.engine("anthropic", "--concurrency", "1");
  await site.collect(3);
  assert.equal(server.requests.length, 1);
  assertShows(site.failures[0].reason, `{"${HEADER}": "ID"}`);

  site.engine("anthropic", "--extra", JSON.stringify({ [HEADER]: "wrkspc_01" }));
  await site.collect();
  site.assertAnsweredOnce(QUESTIONS);
});
