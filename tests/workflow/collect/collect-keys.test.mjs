// Keys go into requests and nowhere else, and only over a connection that can be trusted.
import assert from "node:assert/strict";
import { certify } from "../../support/certificate.mjs";
import { COLLECT, collecting, QUESTIONS } from "../../support/collecting.mjs";
import { IN_RUN } from "../../support/cycle.mjs";
import { PANEL } from "../../support/fixtures.mjs";
import { assertShows, findProblem } from "../../support/sandbox.mjs";
import { echoKey, hangUp, inTurn, reply } from "../../support/service-server.mjs";
import { BASIC, KEYS, SERVICES } from "../../support/services.mjs";

const KEY = KEYS.OPENAI_API_KEY;
const FROM_FILE = [...COLLECT, "--env-file", "keys.env"];

/** A key's last letters are the same however it is escaped. */
function assertHoldsNoKey(text) {
  const secrets = Object.values({ ...KEYS, DATAFORSEO_LOGIN: BASIC.slice(0, 20) });
  for (const secret of secrets) assert.ok(!text.includes(secret.slice(-5)), `${secret} got out`);
}

for (const adapter of Object.keys(SERVICES))
  collecting(
    `${adapter}: a key that is echoed reaches no file and no output`,
    async (site, server, box) => {
      site.engine(adapter, ...(adapter === "chat" ? ["--key-variable", "XAI_API_KEY"] : []));
      box.write(
        "keys.env",
        Object.entries(KEYS)
          .map(([name, key]) => `${name}=${key}\n`)
          .join(""),
      );
      const trial = ["engine", "test", adapter, ...IN_RUN];
      server.script = inTurn(echoKey(401), echoKey(401), hangUp, echoKey(500), echoKey(200));
      const results = [await site.exits(3, trial), await site.exits(3, FROM_FILE, {})];
      results.push(
        await site.exits(0, [...COLLECT, "--json"]),
        await site.exits(0, ["engine", "list", ...IN_RUN]),
      );
      site.assertAnsweredOnce(QUESTIONS);
      assertShows(results[1].stderr, "[redacted]");
      assertShows(site.everything, /"echo":"[^"]*\[redacted\]/);
      assertHoldsNoKey(site.everything + JSON.stringify(results));
    },
  );

collecting("the two ends of a masked key are blanked too", async (site, server) => {
  site.engine("openai");
  const message = `Wrong key: ${KEY.slice(0, 8)}*********${KEY.slice(-5)}.`;
  server.script = () => reply(401, { error: { message } });
  findProblem(await site.collect(3), { rule: "service", shows: "Wrong key: [redacted]" });
  assertHoldsNoKey(site.everything);
});

const FILES = {
  "with export, comments and no last line break": `# keys\n\nexport OPENAI_API_KEY=${KEY}\t# mine`,
  "with quotes and spaces": `  OPENAI_API_KEY = "${KEY}"  # mine\nOTHER='a # b'\n`,
  "with curled quotes": `OPENAI_API_KEY=“${KEY}”\n`,
  "from Notepad": `\uFEFFOPENAI_API_KEY=${KEY}\r\nXAI_API_KEY=\r\n`,
  "with the line ends of an old Mac": `# keys\rOPENAI_API_KEY=${KEY}\r`,
  "from PowerShell": Buffer.from(`\uFEFF$env:OPENAI_API_KEY = '${KEY}'\r\n`, "utf16le"),
  "shared with another program": `PEM="one\n\\"two\\"\n"\nurl=a=b#c\nOPENAI_API_KEY=${KEY}\n`,
};

collecting(
  "a file of keys is read as people write it, and wins over the environment",
  async (site, server, box) => {
    site.engine("openai");
    const trial = ["engine", "test", "openai", ...IN_RUN, "--env-file", "keys.env"];
    for (const [name, content] of Object.entries(FILES)) {
      box.write("keys.env", content);
      const result = await site.answers(0, trial, { env: { OPENAI_API_KEY: "stale" } });
      assert.equal(result.outcome, "answered", name);
    }
    box.write("keys.env", "OPENAI_API_KEY=\n");
    await site.answers(0, trial, { env: { OPENAI_API_KEY: ` ${KEY}\r` } });
  },
);

collecting(
  "a missing or misplaced key is refused before any request, and never quoted",
  async (site, server, box) => {
    site.engine("chat");
    site.engine("openai");
    box.refuses(COLLECT, { rule: "key-missing", shows: ["OPENAI_API_KEY", "--env-file"] });
    box.refuses(COLLECT, { shows: "not one line" }, { env: { OPENAI_API_KEY: `${KEY}\nX: y` } });
    box.refuses(FROM_FILE, { rule: "input-missing" });
    for (const line of [KEY, `OPENAI_API_KEY: ${KEY}`, `OPENAI_API_KEY="${KEY}`]) {
      box.write("keys.env", `# keys\n${line}\n`);
      assertHoldsNoKey(box.refuses(FROM_FILE, { rule: "key-missing", line: 2 }).message);
    }
    const inside = box.write("run/keys.env", `OPENAI_API_KEY=${KEY}`);
    box.refuses([...COLLECT, "--env-file", inside], { rule: "key-missing", shows: "inside a run" });
    assert.equal(server.connections, 0);
  },
);

collecting("a key given as a setting is refused, and not repeated", async (site, server, box) => {
  const env = { ...KEYS, OWN_KEY: "test-own-6bv1ze9k" };
  for (const flags of [
    ["--model", KEY],
    ["--extra", '{"api_key": "anything"}'],
    ["--key-variable", KEY],
    ["--key-variable", "OWN_KEY", "--model", env.OWN_KEY],
    ["--base-url", `${server.origin}/v1?key=unknown-${KEY.slice(-5)}`],
    ["--base-url", server.origin.replace("//", `//me:${KEY.slice(-5)}@`)],
  ])
    assertHoldsNoKey(
      JSON.stringify(box.answers(1, site.adding("mine", "chat", ...flags), { env })),
    );
  assert.deepEqual(box.accepts(["engine", "list", ...IN_RUN]).engines, []);
});

collecting("a key is not sent in the clear to another machine", async (site, _, box) => {
  site.engine("openai", "--base-url", "http://models.invalid/v1");
  const expected = { rule: "engine-settings", shows: "unencrypted" };
  box.refuses([...COLLECT, "--max-requests", "0"], expected, { env: KEYS });
});

collecting("a request to this machine goes through no proxy", async (site) => {
  const proxy = await site.serve();
  site.engine("openai");
  await site.exits(0, COLLECT, { env: { ...KEYS, http_proxy: proxy.origin } });
  assert.equal(proxy.connections, 0);
});

collecting("a certificate must be trusted, and be the server's own", async (site, _, box) => {
  const trusting = (file) => ({ env: { ...KEYS, SSL_CERT_FILE: box.path(file) } });
  const expected = { rule: "service", shows: "certificate is not trusted" };
  const misnamed = await site.serve(PANEL, certify(box, "other", "DNS:other.example"));
  site.engine("openai", "--base-url", misnamed.baseUrl("openai"));
  findProblem(await site.answers(3, COLLECT, trusting("other.pem")), expected);

  const server = await site.serve(PANEL, certify(box, "own", "IP:127.0.0.1"));
  site.engine("openai", "--base-url", server.baseUrl("openai"));
  findProblem(await site.collect(3), expected);
  findProblem(await site.answers(3, COLLECT, trusting("missing.pem")), expected);
  assert.deepEqual([misnamed.requests, server.requests, site.failures.length], [[], [], 3]);
  await site.exits(0, COLLECT, trusting("own.pem"));
  site.assertAnsweredOnce(QUESTIONS);
});
