// The home page and a client's page: their figures, tasks and filter, and that nothing is stale.
import assert from "node:assert/strict";
import fs from "node:fs";
import { setTimeout } from "node:timers/promises";
import { capture } from "../../support/cycle.mjs";
import { drawAt, reviewSheet } from "../../support/sample.mjs";
import { assertShows } from "../../support/sandbox.mjs";
import { assertAccessible, click, sees, workbenchScenario } from "../../support/workbench.mjs";

const QUESTIONS = 20;
const BRANDS = ["Brindle", "Tallowby"].map((name) => ({
  id: name.toLowerCase(),
  name,
  domain: `${name.toLowerCase()}.example`,
}));
const LATEST = "/run/rising~2024-W03";

/** Each week, ChatGPT names Brindle for so many of the first questions. Claude may fail instead. */
function importWeeks(box, dir, named, { claudeFails = false } = {}) {
  const rows = named.flatMap((count, week) =>
    Array.from({ length: QUESTIONS }, (_, n) => n).flatMap((n) =>
      ["ChatGPT", "Claude"].map((engine) => ({
        date: new Date(Date.UTC(2024, 0, 2 + week * 7, 9, n)).toISOString(),
        engine,
        topic: n < QUESTIONS / 2 ? "Prices" : "Support",
        question: `Which booking tool suits trade ${n}?`,
        answer: engine === "Claude" && claudeFails ? "" : `Try ${BRANDS[+(n >= count)].name}.`,
      })),
    ),
  );
  box.write("rows.json", JSON.stringify(rows));
  box.write("brands.json", JSON.stringify(BRANDS));
  const flags = ["--subjects=brands.json", "--method=api", "--cycle=week"];
  box.accepts(["history", "import", "rows.json", "--dir", `clients/${dir}`, ...flags]);
}

const words = (html) => html.replace(/<[^>]*>/g, " ").replace(/\s+/g, " ");

/** The clients' rows, once their figures are ready. */
async function rowsOf(bench) {
  for (;;) {
    const { text } = await bench.request("/");
    if (!text.includes("aria-busy")) return text.split("<section").slice(1);
    await setTimeout(50);
  }
}

workbenchScenario("home leads to a brief with its figures, and a filter", async (box, serve) => {
  importWeeks(box, "rising", [4, 4, 16]);
  importWeeks(box, "steady", [8, 9], { claudeFails: true });
  box.accepts(["client", "rename", "--name=Steady <b>", "--dir=clients/steady"]);
  const bench = await serve("clients");
  const page = await bench.open();
  const [rising, steady] = [0, 1].map((row) => page.locator(".client").nth(row));
  await sees(steady, "45%");
  assertShows(await rising.innerText(), "80%", "no. 1 of 2", "+60", "a notable rise");
  assertShows(await rising.innerText(), "Provisional", "Review 40 answers", "3 cycles");
  assertShows(await steady.innerText(), "Steady <b>", "+5", "no clear change", "(API) is failing");
  await sees(page, "2 clients. 1 rose notably. 2 have something to do.");
  await rising.getByRole("img", { name: "From 20% to 80% over 3 cycles" }).waitFor();
  assert.equal(await rising.getByRole("link", { name: "2024-W01" }).count(), 0);
  await assertAccessible(page);

  await rising.getByRole("link", { name: "80%" }).click();
  await sees(page.locator(".brief"), "80%");
  await sees(page.locator(".brief"), "+60");
  await sees(page.getByRole("navigation", { name: "To do" }), "Review 40 answers");
  await assertAccessible(page);

  const plain = await bench.open(`${LATEST}/brief`, { javaScriptEnabled: false });
  const offered = await plain.locator(".client-filter select").all();
  assert.deepEqual(await Promise.all(offered.map((each) => each.getAttribute("name"))), [
    ...["engine", "topic", "since", "until", "basis"],
  ]);
  await plain.locator("[name=topic]").selectOption("Prices");
  await plain.locator("[name=until]").selectOption("2024-W02");
  await click(plain, "Show");
  await sees(plain.locator(".brief"), "40%");
  assert.equal(plain.url(), `${bench.origin}/run/rising~2024-W02/brief?topic=Prices`);
  await plain.getByRole("link", { name: "always opens the latest" }).click();
  await sees(plain.locator(".brief"), "100%");
  assert.equal(plain.url(), `${bench.origin}${LATEST}/brief?topic=Prices`);
});

workbenchScenario(
  "a change in any cycle shows at once, and the basis holds",
  async (box, serve) => {
    importWeeks(box, "rising", [4, 4, 16]);
    const bench = await serve("clients");
    const brief = async (query = "") =>
      words((await bench.request(`${LATEST}/brief${query}`)).text);
    const lasting = async () => (await bench.request("/client/rising")).headers.location;
    assertShows(await brief("?since=2024-W01"), "+60");
    const first = "--dir=clients/rising/2024-W01";
    box.accepts(["subject", "edit", "brindle", "--alias=Try", first]);
    assert.match(await brief("?since=2024-W01"), /[−-]20/);
    assertShows(
      await brief("?topic=Gone&since=never"),
      "Gone",
      "Clear the filter",
      "not an earlier cycle",
      "No answer came",
    );

    const latest = "clients/rising/2024-W03";
    drawAt(box, [0, 1, 2, 3, 4], latest);
    assertShows(await brief(), "Finish the sample: 5 answers");
    assertShows((await rowsOf(bench))[0], "Finish the sample: 5 answers");
    reviewSheet(box, undefined, latest);
    const [audited] = await rowsOf(bench);
    assertShows(audited, "Nothing to do");
    assert.doesNotMatch(audited, /Provisional/);

    for (const basis of ["suggested", "audited"]) {
      const { text } = await bench.request(`${LATEST}/brief?basis=${basis}`);
      const report = text.match(/href="([^"]*)"[^>]*>Report</)[1];
      const [, compare] = (await bench.request(report)).text.match(/href="([^"]*)">Compare/);
      assert.equal(compare, `${LATEST}/comparison?basis=${basis}`);
      assert.equal((await bench.request(compare)).status, 200);
    }

    box.accepts(["init", "--from", latest, "--dir=clients/rising/next"]);
    assert.equal(await lasting(), `${LATEST}/brief`);
    assertShows((await rowsOf(bench))[0], "80%", "4 cycles");
    assert.equal((await bench.request("/run/rising~next/brief")).status, 200);
    assert.equal((await bench.request("/client/nobody")).status, 404);
  },
);

workbenchScenario(
  "no answer is no rate, and a damaged summary is made anew",
  async (box, serve) => {
    importWeeks(box, "acme", [0]);
    const cycle = "clients/acme/2024-W01";
    box.accepts(["init", "--from", cycle, "--dir=clients/acme/next"]);
    box.accepts([
      "plan",
      "--surface=gemini",
      "--sessions=1",
      "--days=1",
      "--dir=clients/acme/next",
    ]);
    const [row] = await rowsOf(await serve("clients"));
    assertShows(words(row), " 0% ", "no change measured", "Capture 20 answers");

    const summary = box.path("clients/acme/next/summary-client.cache");
    const saved = fs.statSync(summary).ino;
    assert.deepEqual(await rowsOf(await serve("clients")), [row]);
    assert.equal(fs.statSync(summary).ino, saved);
    fs.truncateSync(summary, 100);
    const bench = await serve("clients");
    assert.deepEqual(await rowsOf(bench), [row]);

    box.write(`${cycle}/captures.jsonl`, "not a record\n");
    const [damaged] = await rowsOf(bench);
    assertShows(damaged, "A cycle cannot be read");
    assert.doesNotMatch(words(damaged), /\d%/);
  },
);

workbenchScenario(
  "one timeout: the figure says whose it is, and what to retry",
  async (box, serve) => {
    const dir = "clients/run",
      numbers = [1, 2, 3, 4, 5];
    const questions = box.write(
      "q.txt",
      numbers.map((n) => `Which tool suits trade ${n}?`).join("\n"),
    );
    box.accepts(["panel", "new", questions, "--brand=Brindle", "--domain=brindle.example"]);
    box.accepts(["init", "--dir", dir, "--panel=panel.json"]);
    const engines = ["--surface=gemini", "--surface=perplexity"];
    box.accepts(["plan", "--dir", dir, ...engines, "--sessions=1", "--days=1"]);
    for (const n of numbers) {
      const asked = { dir, prompt: `q${n}` };
      capture(box, "Try Brindle.", { ...asked, surface: "gemini" });
      if (n === 4) capture(box, null, { ...asked, outcome: "failed", reason: "It timed out" });
      else capture(box, "Try paper.", asked);
    }
    const bench = await serve("clients");
    const retry = "For Perplexity to count, retry “Which tool suits trade 4?”";
    assertShows(words((await rowsOf(bench))[0]), "100% named on Gemini only", retry);
    assertShows(
      words((await bench.request("/run/run/rivals")).text),
      "On Gemini, Brindle is mentioned in",
    );
    const page = await bench.open("/run/run/brief");
    await sees(page, "On Gemini, Brindle is named in all 5 answers");
    await page.getByRole("link", { name: retry }).click();
    await sees(page.locator("#question"), "trade 4");
    await page.getByLabel("Not recorded").check();
    await page.locator("#answer").fill("Try paper, or see https://guide.example/best");
    await click(page, "Save the answer");
    await sees(page, "Saved for Perplexity");
    const row = words((await rowsOf(bench))[0]);
    assertShows(row, "50% named");
    assert.doesNotMatch(row, /only|retry/);

    const more = ["--surface=chatgpt_search", "--surface=google_ai_mode"];
    box.accepts(["plan", "--dir", dir, ...engines, ...more, "--sessions=1", "--days=1"]);
    capture(box, "Try paper.", { dir, prompt: "q1", surface: "google_ai_mode" });
    for (const n of numbers)
      capture(box, "Try paper.", { dir, prompt: `q${n}`, surface: "chatgpt_search" });
    assertShows(words((await rowsOf(bench))[0]), "33% named in answers from 3 engines");
  },
);
