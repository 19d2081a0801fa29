import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import fs from "node:fs";
import { list, listAt } from "../../support/answers.mjs";
import { startRun } from "../../support/commands.mjs";
import * as cycle from "../../support/cycle.mjs";
import { assertOpensItsAnswers, cellsOf, sampleLinks, unlinked } from "../../support/figures.mjs";
import { BLOG_URL, observation } from "../../support/fixtures.mjs";
import { workbenchScenario } from "../../support/workbench.mjs";

workbenchScenario("every figure of the demo opens exactly its answers", async (box, serve) => {
  box.accepts(["demo", "--out", "demo"]);
  const workbench = await serve("demo");
  const get = async (address) => (await workbench.request(address)).text;
  const seen = new Set();
  for (const name of ["report", "comparison", "trend", "actions"]) {
    const html = await get(`/run/april/${name}`);
    assert.doesNotMatch(html, /class="drawer"/, name);
    const cells = cellsOf(html);
    assert.deepEqual(unlinked(cells), [], name);
    const links = sampleLinks(cells, 1);
    assert.ok(links.length > 0, name);
    for (const link of links) {
      const kind = link.cell.column + link.address.replace(/=[^&]*/g, "");
      if (!seen.has(kind)) await assertOpensItsAnswers(get, link);
      seen.add(kind);
    }
  }

  const page = await workbench.open("/run/april/comparison");
  const [first, second] = await page.locator(".plot .point").all();
  const shown = () => page.locator(".readout:visible").allTextContents();
  assert.deepEqual(await shown(), []);
  await first.focus();
  assert.equal((await shown()).length, 1);
  assert.ok((await first.getAttribute("aria-label")).endsWith((await shown())[0]));
  await second.locator("rect").hover({ force: true });
  assert.match((await shown()).join("|"), /^\d+% → \d+%$/);
  assert.ok(await second.locator(".readout").isVisible());
});

async function assertDamagedCodesAreLost(workbench, address) {
  for (const set of [
    "p",
    "z",
    "zAAAA",
    "p////",
    "x",
    address.match(/set=([^&]*)/)[1].slice(0, -3),
  ]) {
    const { ids, text } = await list(workbench, { set, figure: "<b>" });
    assert.deepEqual(ids, []);
    assert.match(text, /&#60;b&#62;[^]*can no longer find its answers/);
  }
}

workbenchScenario("a figure's list outlasts what it can, and says when not", async (box, serve) => {
  cycle.startCycle(box);
  const lost = ["buy-1", "buy-2"].map(
    (prompt) =>
      cycle.capture(box, cycle.OFFERS_KESTWICK, { prompt, at: "2024-03-04T09:00:00Z" }).id,
  );
  cycle.capture(box, cycle.OFFERS_BRINDLE, { prompt: "buy-3", at: "2024-03-04T10:00:00Z" });
  const first = await serve();
  const { address } = cellsOf((await first.request("/run/run/report")).text)
    .flatMap((cell) => cell.links)
    .find((link) => /figure=Mentioned[^&]*Kestwick.*&set=/.test(link.address));
  assert.match(address, /basis=suggested/);

  const workbench = await serve();
  const assertLists = async (ids, part = "count") => {
    const found = await listAt(workbench, address.replace("part=count", `part=${part}`));
    assert.deepEqual(found.ids.sort(), [...ids].sort());
    return found.text;
  };
  const whole = (await listAt(workbench, address.replace("part=count", "part=of"))).ids;
  const counted = (await listAt(workbench, address)).ids;
  assert.equal(whole.length, 3);
  assert.ok(lost.every((id) => counted.includes(id)));
  assert.match(
    await assertLists(whole, "of"),
    /Behind the figure <strong[^>]*>Mentioned[^]*✓ Counted/,
  );
  await assertLists(
    whole.filter((id) => !counted.includes(id)),
    "rest",
  );

  cycle.capture(box, cycle.OFFERS_KESTWICK, { surface: "gemini", at: "2024-03-05T09:00:00Z" });
  cycle.acceptSuggestions(box);
  box.accepts(["subject", "add", "Aardwolf", "--domain", "aardwolf.example", ...cycle.IN_RUN]);
  assert.doesNotMatch(await assertLists(counted), /labels have changed/);

  await assertDamagedCodesAreLost(workbench, address);
  box.accepts(["void", lost[0], ...cycle.SIGNED, ...cycle.IN_RUN]);
  assert.match(await assertLists([]), /can no longer find its answers[^]*report\?basis=suggested/);
});

workbenchScenario("a long and scattered list has a short address", async (box, serve) => {
  const cites = (number) => createHash("sha256").update(`${number}`).digest()[0] % 2;
  const records = Array.from({ length: 6000 }, (_, number) =>
    observation(number, { sourceUrls: cites(number) ? [BLOG_URL] : [] }),
  );
  startRun(box, "run", records);
  const workbench = await serve();
  const { address } = cellsOf((await workbench.request("/run/run/report")).text)
    .flatMap((cell) => cell.links)
    .find((link) => link.address.includes("figure=tradetalk.example"));
  assert.ok(address.length < 200, address);
  const count = records.filter((it) => it.sourceUrls.length).length.toLocaleString("en");
  assert.equal((await listAt(await serve(), address)).count, `${count} answers`);
  const [used] = box.list("run/lists.cache");
  box.remove(`run/lists.cache/${used}`);
  const kept = box.list("run/lists.cache");
  for (const name of ["kabc", "notes.txt", "."]) {
    if (name !== ".") box.write(`run/lists.cache/${name}`, "old");
    fs.utimesSync(box.path(`run/lists.cache/${name}`), 0, 0);
  }
  await (await serve()).request("/run/run/report");
  assert.deepEqual(box.list("run/lists.cache"), [used, ...kept, "notes.txt"].sort());
  box.remove("run/lists.cache");
  assert.match((await listAt(workbench, address)).text, /can no longer find its answers/);
});
