import assert from "node:assert/strict";
import { startRun } from "../../support/commands.mjs";
import {
  acceptSuggestions,
  capture,
  IN_RUN,
  OFFERS_BRINDLE,
  OFFERS_KESTWICK,
  startCycle,
} from "../../support/cycle.mjs";
import { PANEL } from "../../support/fixtures.mjs";
import { after, answer, reply, stall, startServiceServer } from "../../support/service-server.mjs";
import { KEYS, MODEL } from "../../support/services.mjs";
import { assertAccessible, click, sees, workbenchScenario } from "../../support/workbench.mjs";

workbenchScenario(
  "the Overview leads from no plan to rates and the next cycle",
  async (box, serve) => {
    startCycle(box);
    const bench = await serve();
    const page = await bench.open();
    await page.getByRole("link", { name: "Make a plan" }).click();
    await page.getByLabel("Days").fill("1");
    await page.getByLabel("Sessions").fill("1");
    await click(page, "Save the plan");
    await page.getByRole("link", { name: "Overview", exact: true }).click();
    await sees(page, "24 answers are due by hand");
    assert.equal(await page.locator("main .primary").count(), 1);

    capture(box, OFFERS_BRINDLE);
    capture(box, OFFERS_KESTWICK, { prompt: "buy-2" });
    capture(box, null, { prompt: "buy-3", outcome: "failed", reason: "<b>A captcha" });
    await page.reload();
    await sees(page, "2 answers await review");
    await sees(page.locator("#failures"), "<b>A captcha");
    acceptSuggestions(box);
    await page.reload();
    assert.match(await page.locator("#progress").innerText(), /Perplexity\s+2 of \d/);
    assert.match(await page.locator("#rates").innerText(), /50%\s*1 of 2/);
    await assertAccessible(page);

    await page.getByRole("link", { name: "Start the next cycle" }).click();
    await sees(page, "This cycle is unfinished");
    await click(page, "Start the cycle anyway");
    await sees(page, "The next cycle has started");
    await page.getByRole("link", { name: "Compare with the cycle before" }).waitFor();
    const again = await bench.request("/run/run/", { form: { do: "next" } });
    assert.equal(bench.origin + again.headers.location, page.url());
    const [next, ...others] = box.list().filter((name) => name.startsWith("run-"));
    assert.deepEqual([box.readJson(`${next}/run.json`).previous, others], ["../run", []]);
  },
);

workbenchScenario(
  "a rival or a plan that is sent to it is taken, or given back",
  async (box, serve) => {
    startCycle(box);
    const bench = await serve();
    const send = (form) => bench.request("/run/run/", { form });
    const rival = { do: "subject", name: "Ledger Lark", aliases: "LarkBooks, Lark Pro" };
    const refused = await send({ ...rival, domain: "ledger lark" });
    assert.ok(refused.status === 422 && refused.text.includes("LarkBooks, Lark Pro"));
    assert.equal((await send({ ...rival, domain: "lark.example" })).status, 303);
    assert.deepEqual(box.readJson("run/subjects.json")[2].aliases, ["LarkBooks", "Lark Pro"]);
    assert.equal((await send({ do: "plan", surface: "gemini", start: "soon" })).status, 422);
    assert.match((await bench.request("/run/run/")).text, /There is no plan yet/);
  },
);

/** A scenario in a run with one engine, on a loopback server, and each question due once. */
function withEngine(name, body) {
  workbenchScenario(name, async (box, serve) => {
    const server = await startServiceServer(PANEL);
    try {
      startRun(box);
      const where = ["--base-url", server.baseUrl("openai"), "--model", MODEL];
      box.accepts(["engine", "add", "gpt", "--adapter", "openai", ...where, ...IN_RUN]);
      box.accepts(["plan", "--sessions", "1", "--days", "1", ...IN_RUN]);
      await body(box, serve, server);
      assert.deepEqual(server.complaints, []);
    } finally {
      server.close();
    }
  });
}

withEngine(
  "collecting goes on behind the pages, and ends with a tally",
  async (box, serve, server) => {
    let release;
    const held = new Promise((resolve) => (release = resolve));
    server.script = () => (server.requests.length < 2 ? answer() : after(held));
    const keys = box.write("keys.env", `OPENAI_API_KEY=${KEYS.OPENAI_API_KEY}\n`, 0o600);
    const bench = await serve("run", {}, { flags: ["--env-file", keys] });
    const page = await bench.open();
    await click(page, "Collect what is due");
    await sees(page, "2 of 6 settled.");
    await assertAccessible(page);
    const second = await bench.request("/run/run/", { form: { do: "collect" } });
    assert.match(second.headers["set-cookie"][0], /already%20under%20way/);
    box.refuses(["collect", ...IN_RUN], { rule: "collector-busy" }, { env: KEYS });
    release();
    await sees(page, "ChatGPT (API, gpt): 6 of 6 answered, with 6 requests");
    await sees(page, "6 answers await review");
    assert.equal(server.requests.length, 6);
  },
);

withEngine("a missing key is told of, and a cap is kept", async (box, serve, server) => {
  const keys = box.write("keys.env", "", 0o600);
  const page = await (await serve("run", {}, { flags: ["--env-file", keys] })).open();
  await sees(page, "ChatGPT (API, gpt) is waiting for its key.");
  box.write(keys, `OPENAI_API_KEY=${KEYS.OPENAI_API_KEY}\n`, 0o600);
  await page.reload();
  await page.getByLabel("Most requests").fill("2");
  await click(page, "Collect what is due");
  await sees(page, "Still without an answer: 4.");
  assert.equal(server.requests.length, 2);
  const inside = box.write("run/keys.env", "");
  box.refuses(["serve", ...IN_RUN, "--env-file", inside], { shows: "inside a run" });
});

withEngine("what was given up is said, and asked again on request", async (box, serve, server) => {
  const refusal = reply(200, { error: { code: "refusal", message: "Not this one" } });
  server.script = ({ question }) => (question === PANEL.prompts[0].text ? refusal : undefined);
  const page = await (await serve("run", KEYS)).open();
  for (const tally of ["5 of 6", "0 of 1", "0 of 1"]) {
    await Promise.all([page.waitForNavigation(), click(page, "Collect what is due")]);
    await sees(page, `gpt): ${tally} answered`);
  }
  await sees(page.locator("#given-up"), "1 answer was given up");
  assert.equal(await page.getByRole("button", { name: "Collect what is due" }).count(), 0);
  await assertAccessible(page);
  server.script = () => undefined;
  await click(page, "Ask again");
  await sees(page, "6 answers await review");
  assert.equal(await page.locator("#given-up").count(), 0);
});

withEngine("a collection stops on request, and with the server", async (box, serve, server) => {
  server.script = () => (server.requests.length < 1 ? answer() : stall);
  const bench = await serve("run", KEYS);
  const page = await bench.open();
  await click(page, "Collect what is due");
  await sees(page, "1 of 6 settled.");
  await click(page, "Stop");
  await sees(page, "Collection was interrupted");
  const asked = server.requests.length;
  await click(page, "Collect what is due");
  await server.received(asked + 1);
  await bench.stop();
  const { captured, due } = box.accepts(["status", ...IN_RUN]);
  assert.equal(box.readRecords("run/captures.jsonl").length, 1);
  assert.equal(captured + due, 5);
});

workbenchScenario("the name offered for a next cycle is always free", async (box, serve) => {
  startCycle(box);
  const page = await (await serve()).open("/run/run/");
  for (let started = 1; started <= 3; started++) {
    await page.goto(new URL("next", page.url()).href);
    await page.getByRole("button", { name: /^Start the cycle/ }).click();
    await sees(page, "The next cycle has started");
    assert.equal(box.list().filter((name) => name.startsWith("run-")).length, started);
  }
});
