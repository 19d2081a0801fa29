// Work is held up by a lock that the test holds, so nothing here depends on how long a step takes.
import assert from "node:assert/strict";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { acceptSuggestions, capture, IN_RUN, OFFERS_BRINDLE } from "../../support/cycle.mjs";
import { SLOW_DISK } from "../../support/faults.mjs";
import { observation, PLANS_URL } from "../../support/fixtures.mjs";
import { copyFullRun } from "../../support/full-run.mjs";
import { assertAccessible, click, sees, workbenchScenario } from "../../support/workbench.mjs";

const COMPARISON = "/run/next/comparison";
const WAITING = "Waiting for another program";
const IMPATIENT = { extraHTTPHeaders: { prefer: "wait=0" } };
const NAVIGATION = { "sec-fetch-mode": "navigate", prefer: "wait=0" };

/** Two runs, the first of which is locked until `release` is called. */
function whileLocked(name, body) {
  workbenchScenario(name, async (box, serve) => {
    copyFullRun(box);
    box.accepts(["init", "--dir", "next", "--from", "run"]);
    capture(box, OFFERS_BRINDLE, { dir: "next", at: "2024-04-04T09:00:00Z" });
    acceptSuggestions(box, "next");
    const bench = await serve(".");
    const holder = box.launch("flock", [box.path("run"), "sh", "-c", "echo held; cat"]);
    await once(holder.stdout, "data");
    const release = () => holder.stdin.end();
    try {
      await body({ box, bench, release });
    } finally {
      release();
    }
  });
}

/** Asks as a browser does, and gives the progress page's address and its job's. */
async function begin(bench, path, form) {
  const { status, headers } = await bench.request(path, { form, headers: NAVIGATION });
  assert.equal(status, 303);
  return { address: headers.location, job: `/job/${headers.location.split("job=")[1]}` };
}

const stateOf = async (bench, job) => JSON.parse((await bench.request(job)).text);

async function reaches(bench, job, condition) {
  while (!condition(await stateOf(bench, job))) await sleep(20);
}

whileLocked("a slow page shows progress, and holds up no other", async ({ bench, release }) => {
  const fetched = bench.request(COMPARISON);
  const page = await bench.open(`${COMPARISON}?basis=suggested`, IMPATIENT);
  await sees(page, WAITING);
  await assertAccessible(page);
  await page.reload();
  await sees(page, WAITING);
  for (const path of ["/", "/run/next/", "/run/next/review", "/run/run/collecting"])
    assert.equal((await bench.request(path)).status, 200, path);
  release();
  await page.getByRole("link", { name: "Download or print" }).waitFor();
  assert.match(page.url(), /comparison\?basis=suggested/);
  assert.match((await fetched).text, /Download or print/);
});

whileLocked("a slow download shows progress, and then leads back", async ({ bench, release }) => {
  const page = await bench.open("/run/next/review");
  await page.setExtraHTTPHeaders(IMPATIENT.extraHTTPHeaders);
  await page.goto(`${bench.origin}/run/next/download/comparison`);
  await sees(page, WAITING);
  const download = page.waitForEvent("download");
  release();
  assert.equal((await download).suggestedFilename(), "Brindle-next-comparison.html");
  await click(page, "Go back");
  await page.waitForURL(/next\/review/);
});

for (const javaScriptEnabled of [true, false])
  whileLocked(
    `a page can be stopped and started again, with scripts ${javaScriptEnabled ? "on" : "off"}`,
    async ({ bench, release }) => {
      const page = await bench.open("/run/run/answers", { ...IMPATIENT, javaScriptEnabled });
      await click(page, "Stop");
      await page.getByRole("link", { name: "Start again" }).click();
      await page.getByRole("button", { name: "Stop" }).waitFor();
      release();
      await page.getByRole("searchbox").waitFor();
    },
  );

whileLocked("asking twice for the same work does it once", async ({ box, bench, release }) => {
  const tabs = [];
  for (let tab = 0; tab < 2; tab++) tabs.push(await begin(bench, COMPARISON, { lang: "en" }));
  release();
  for (const { address } of tabs) {
    const { status, headers } = await bench.request(address);
    assert.equal(status, 303);
    assert.match(`${headers["set-cookie"]}`, /saved/);
    assert.equal((await bench.request(address)).status, 200, "a ticket counts once");
  }
  assert.equal(box.list("next/comparisons").length, 1);
});

whileLocked("a change that is stopped gives back what was typed", async ({ box, bench }) => {
  const form = { do: "subject", name: "Harrowby", domain: "harrowby.example" };
  const { address, job } = await begin(bench, "/run/run/", form);
  await bench.request(job, { form: { do: "stop" } });
  const { status, text } = await bench.request(address);
  assert.equal(status, 409);
  assert.match(text, /was stopped[^]*harrowby\.example/);
  assert.doesNotMatch(box.read("run/subjects.json"), /Harrowby/);
});

whileLocked("jobs and their results are bounded", async ({ bench, release }) => {
  const tabs = [];
  for (let tab = 0; tab < 128; tab++) tabs.push(await begin(bench, `/run/run/?tab=${tab}`));
  const refused = await bench.request("/run/run/review");
  assert.equal(refused.status, 503);
  assert.match(refused.text, /data-rule="server-busy"/);
  assert.match(refused.text, /128 pieces of work/);
  const joined = await begin(bench, "/run/run/?tab=127");
  release();
  await reaches(bench, joined.job, ({ running }) => !running);
  const states = await Promise.all([...tabs, joined].map(({ job }) => stateOf(bench, job)));
  assert.equal(states.filter((state) => "task" in state).length, 32);
  assert.equal((await bench.request(tabs[0].address)).status, 200, "a lost page is made anew");
});

whileLocked("shutting down stops the jobs that wait", async ({ bench }) => {
  const { job } = await begin(bench, COMPARISON);
  await reaches(bench, job, ({ task }) => task.startsWith(WAITING));
  await begin(bench, "/run/run/");
  await begin(bench, "/run/run/review");
  await bench.stop();
});

workbenchScenario("a report that is stopped as it reads saves nothing", async (box, serve) => {
  copyFullRun(box);
  const records = Array.from({ length: 2000 }, (_, index) =>
    observation(`slow-${index}`, { evidenceRefs: [PLANS_URL] }),
  );
  box.accepts(["import", "--input", box.write("many.jsonl", records), ...IN_RUN]);
  const bench = await serve("run", SLOW_DISK.env);
  const { address, job } = await begin(bench, "/run/run/report", { lang: "en" });
  await reaches(bench, job, ({ task }) => task === "Reading the answers");
  assert.equal((await bench.request("/run/run/capture")).status, 200);
  await bench.request(job, { form: { do: "stop" } });
  assert.equal((await bench.request(address)).status, 409);
  assert.ok(!box.has("run/reports"));
});
