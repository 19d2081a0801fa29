import assert from "node:assert/strict";
import fs from "node:fs";
import {
  acceptSuggestions,
  capture,
  OFFERS_BRINDLE,
  OFFERS_KESTWICK,
} from "../../support/cycle.mjs";
import { PANEL } from "../../support/fixtures.mjs";
import { PLANNING } from "../../support/full-run.mjs";
import { scenario, WITH_PANEL } from "../../support/sandbox.mjs";
import { ACME, tracking } from "../../support/tracking.mjs";
import { assertAccessible, click, sees, workbenchScenario } from "../../support/workbench.mjs";

const MONTHS = { march: "2024-03-04", april: "2024-04-04", may: "2024-05-04" };
const inCycle = (name) => ["--dir", `c/acme/${name}`];
const settings = (name, rest = "") => `/run/acme~${name}/settings${rest}`;
const WORDINGS = PANEL.prompts.map(({ text }) => text);

function makeClient(box, names, answer = OFFERS_KESTWICK) {
  box.accepts(["client", "new", "Acme", "--dir", "c/acme"]);
  for (const name of names) {
    box.accepts(["init", ...inCycle(name), ...(name === names[0] ? WITH_PANEL : [])]);
    if (name === names[0])
      box.accepts(["subject", "add", "Kestwick", "--domain=kestwick.example", ...inCycle(name)]);
    if (MONTHS[name])
      capture(box, answer, { dir: `c/acme/${name}`, at: `${MONTHS[name]}T09:00:00Z` });
  }
}

const hidden = (html, name) => new RegExp(`name="${name}" value="([^"]*)"`).exec(html)[1];

workbenchScenario(
  "a brand's edit is previewed, reaches other cycles, and is never stale",
  async (box, serve) => {
    makeClient(box, ["march", "april"], "Try Kest <b> Pro ([a](https://kest.example/a)).");
    box.accepts(["subject", "edit", "kestwick", "--alias", "Old Kest", ...inCycle("march")]);
    acceptSuggestions(box, "c/acme/april");
    const bench = await serve("c");
    const address = settings("april", "/brand");
    const brand = (name) => box.readJson(`c/acme/${name}/subjects.json`)[1];
    const preview = async (fields) => {
      const { text } = await bench.request(
        `${address}?${new URLSearchParams({ show: "change", ...fields })}`,
      );
      return { text, form: { ...fields, previewed: hidden(text, "previewed") } };
    };
    const post = async (form) => (await bench.request(address, { form })).status;
    const basedOn = hidden((await bench.request(`${address}?id=kestwick`)).text, "basedOn");
    const shown = { id: "kestwick", name: "Kestwick", domain: "kestwick.example", basedOn };

    const gain = await preview({ ...shown, aliases: "Kest, KW\r\n", otherDomains: "kest.example" });
    assert.match(gain.text, /Named in 1 more answer[^]*Try <mark>Kest<[^]*Linked in 1 more answer/);
    assert.match(gain.text, /Review again the 1 answer whose review says otherwise/);
    const otherTab = await preview({ ...shown, name: "Kestwick Ltd" });
    assert.equal(await post({ ...gain.form, aliases: "Unseen" }), 200);
    assert.ok(!brand("april").aliases?.length);
    for (let sent = 0; sent < 2; sent++)
      assert.equal(await post({ ...gain.form, allCycles: "yes" }), 303);
    assert.equal(await post(otherTab.form), 409);
    assert.deepEqual(
      [brand("april").name, brand("april").aliases, brand("march").aliases],
      ["Kestwick", ["Kest", "KW"], ["Old Kest", "Kest", "KW"]],
    );

    const loss = await preview({ ...shown, basedOn: "" });
    assert.match(loss.text, /No longer named in 1 answer[^]*No longer linked in 1 answer/);
    const added = await preview({ name: "Tallowby", domain: "https://tallowby.example/" });
    for (let sent = 0; sent < 2; sent++) assert.equal(await post(added.form), 303);
    const removal = { ...shown, basedOn: "", remove: "yes", allCycles: "yes" };
    assert.equal(await post(removal), 422);
    assert.equal(await post({ ...removal, reviewer: "Ada" }), 303);
    assert.equal(await post(gain.form), 409);
    const ids = (name) => box.readJson(`c/acme/${name}/subjects.json`).map(({ id }) => id);
    assert.deepEqual([ids("march"), ids("april")], [["brindle"], ["brindle", "tallowby"]]);
    box.accepts(["verify", ...inCycle("april")]);
  },
);

async function assertRenames(box, bench, post, { april, may }) {
  const renaming = { do: "cycle", cycle: april, was: "april" };
  for (const name of ["march", "../out", ".hidden"])
    assert.equal(await post({ ...renaming, name }), 422);
  for (let sent = 0; sent < 2; sent++)
    assert.equal(await post({ ...renaming, name: "Pâques" }), 303);
  assert.equal(await post({ ...renaming, name: "Spring" }), 409);
  assert.equal(await post({ do: "client", was: "Acme", name: "Acme UK" }), 303);
  assert.equal(await post({ do: "client", was: "Acme", name: "Acme FR" }), 409);
  assert.equal(
    await post({ do: "cadence", was: "none 0", cadence: "weekly", monthlyCap: "2,000" }),
    303,
  );
  assert.equal(await post({ do: "cadence", was: "none 0", cadence: "daily" }), 409);
  const plan = { do: "plan", was: "none", surface: "gemini", days: "1", start: "2024-05-01" };
  for (const [sessions, status] of [
    [2, 303],
    [2, 303],
    [3, 409],
  ])
    assert.equal(await post({ ...plan, sessions }), status);
  const { name, runs, tracking: saved } = box.readJson("c/acme/client.json");
  assert.deepEqual(
    [name, runs[1].dir, saved],
    ["Acme UK", "Pâques", { cadence: "weekly", monthlyCap: 2000 }],
  );
  const moved = await bench.request(settings("may"), {
    form: { do: "cycle", cycle: may, was: "may", name: "mai" },
  });
  assert.equal((await bench.request(moved.headers.location)).status, 200);
}

workbenchScenario(
  "archiving and renaming lose nothing, and a stale form undoes nothing",
  async (box, serve) => {
    makeClient(box, ["march", "april", "may"]);
    const bench = await serve("c");
    const post = async (form) => (await bench.request(settings("may"), { form })).status;
    const [, april, may] = box.readJson("c/acme/client.json").runs.map(({ id }) => id);
    const trend = () => {
      const { out } = box.accepts(["trend", "--basis=suggested", "--dir=c/acme"]);
      return Object.keys(MONTHS).filter((name) =>
        box.read(`${out}/trend.json`).includes(MONTHS[name]),
      );
    };
    const offered = async () =>
      (await bench.request("/run/acme~may/brief")).text.includes('value="april"');
    assert.ok(await offered());
    assert.equal(await post({ do: "archive", cycle: april }), 303);
    assert.deepEqual([trend(), await offered()], [["march", "may"], false]);
    const { out } = box.accepts(["compare", "--basis=suggested", "--dir=c/acme"]);
    assert.match(box.read(`${out}/comparison.md`), /2024-03-04|4 March/);
    assert.equal(await post({ do: "archive", cycle: may }), 303);
    assert.deepEqual(trend(), ["march"]);
    assert.equal(await post({ do: "archive", cycle: "march" }), 422);
    for (const cycle of [april, may]) assert.equal(await post({ do: "restore", cycle }), 303);
    assert.deepEqual(trend(), Object.keys(MONTHS));

    await assertRenames(box, bench, post, { april, may });
  },
);

const revise = (box, dir, lines, ...flags) =>
  box.accepts([
    "panel",
    "revise",
    "--questions",
    box.write("q.txt", `${lines.join("\n")}\n`),
    "--dir",
    dir,
    ...flags,
  ]);

scenario(
  "an unanswered cycle stays the next version of the one before, however often revised",
  (box) => {
    makeClient(box, ["march"], OFFERS_BRINDLE);
    acceptSuggestions(box, "c/acme/march");
    box.accepts([...PLANNING, ...inCycle("march")]);
    box.accepts(["init", ...inCycle("next")]);
    const panel = () => box.readJson("c/acme/next/panel.json");
    const first = revise(box, "c/acme", [...WORDINGS.slice(1), "Which app is free?"]);
    assert.ok(!first.waits && first.problems.some(({ rule }) => rule === "action-left"));
    revise(box, "c/acme", [...WORDINGS, "Which app is fastest?"], "--domain=brindle.test");
    const { version, parent, prompts } = panel();
    assert.deepEqual([version, parent.version], ["invoicing.v2", "invoicing.v1"]);
    assert.deepEqual(prompts.slice(0, -1), PANEL.prompts);
    assert.equal(box.readJson("c/acme/next/subjects.json")[0].domain, "brindle.test");
    assert.equal(box.accepts(["action", "list", "--dir=c/acme"]).actions.length, 1);

    // As a crash leaves it once run.json is replaced.
    fs.renameSync(box.path("c/acme/next/panel.json"), box.path("c/acme/next/panel.unapplied"));
    fs.copyFileSync(box.path("c/acme/march/panel.json"), box.path("c/acme/next/panel.json"));
    box.accepts(["verify", "--dir=c/acme"]);
    capture(box, OFFERS_BRINDLE, { dir: "c/acme/next", prompt: prompts.at(-1).id });
    assert.deepEqual([panel().version, box.has("c/acme/next/panel.unapplied")], [version, false]);
    assert.ok(revise(box, "c/acme", WORDINGS.slice(1)).waits);
    assert.equal(panel().version, version);
  },
);

tracking(
  "tracking takes waiting questions, and leaves alone what is archived",
  async (agency, server, box) => {
    agency.addClient("weekly");
    await agency.track();
    revise(box, ACME, WORDINGS.slice(0, 2));
    agency.accepts("client", "archive", "--dir", ACME);
    assert.equal((await agency.on("2024-01-08").track()).started, false);
    agency.accepts("client", "restore", "--dir", ACME);
    const { cycle, requests } = await agency.track();
    assert.equal(requests, 2);
    agency.accepts("client", "archive", "--cycle", cycle, "--dir", ACME);
    assert.equal((await agency.on("2024-01-09").track()).started, false);
    assert.equal((await agency.on("2024-01-15").track()).started, true);
  },
);

async function archiveAndEditBrand(bench, page) {
  await page.getByRole("link", { name: "Settings", exact: true }).click();
  await click(page, "Archive the client");
  await sees(page, "Acme is archived");
  await page.goto(bench.origin);
  await page.getByText("1 archived client").click();
  await click(page, "Restore Acme");
  await sees(page, "The client is restored");
  await page.goto(bench.origin + settings("first", "/brand?id=brindle"));
  await page.getByLabel("Not this brand").fill("recommend Brindle\nBrindle dog");
  await click(page, "Preview the matches");
  await assertAccessible(page);
  await click(page, "Save the brand");
  await sees(page, "The same was done in 1 other cycle");
}

workbenchScenario(
  "questions are revised in a table, wait, and start a cycle",
  async (box, serve) => {
    makeClient(box, ["first"]);
    const bench = await serve("c");
    const page = await bench.open(settings("first"));
    const wordings = (name, file = "panel") =>
      box.readJson(`c/acme/${name}/${file}.json`).prompts.map(({ text }) => text);
    const edit = async (number, text) => {
      await page.getByRole("link", { name: "Revise the questions" }).click();
      await page.waitForURL(/questions$/);
      await page.getByLabel(`Question ${number}`, { exact: true }).fill(text);
    };
    await edit(7, "Which app is free?");
    await page.getByLabel("Question 8", { exact: true }).fill(WORDINGS[1]);
    await page.getByLabel("Language of question 8").fill("not a language");
    await click(page, "Save the questions");
    await sees(page.locator("tr.faults"), "is unclear");
    await assertAccessible(page);
    await page.getByLabel("Leave out question 8").check();
    const stale = { basedOn: hidden(await page.content(), "basedOn"), rowQuestion: "Only this?" };
    await click(page, "Save the questions");
    await sees(page, "This cycle asks 7 questions");
    assert.deepEqual(box.readJson("c/acme/first/panel.json").prompts.slice(0, 6), PANEL.prompts);
    assert.equal(
      (await bench.request(settings("first", "/questions"), { form: stale })).status,
      409,
    );

    capture(box, OFFERS_BRINDLE, { dir: "c/acme/first" });
    await edit(1, "What do plumbers bill with?");
    await click(page, "Save for when");
    await sees(page.locator(".waiting"), "What do plumbers bill with?");
    await assertAccessible(page);
    await click(page, "Withdraw these changes");
    await sees(page, "No change waits now");
    await edit(2, "Which app works offline?");
    await click(page, "Save and start");
    await sees(page, "Name of the new cycle");
    await Promise.all([page.waitForNavigation(), click(page, "Start the cycle")]);
    const { runs } = box.readJson("c/acme/client.json");
    assert.deepEqual(
      wordings(runs[1].dir),
      Object.assign(wordings("first"), { 1: "Which app works offline?" }),
    );

    await archiveAndEditBrand(bench, page);
  },
);
