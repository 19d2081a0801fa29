// A brand's name is mended after its answers were reviewed.
import assert from "node:assert/strict";
import {
  acceptSuggestions,
  capture,
  IN_RUN,
  OFFERS_BRINDLE,
  OFFERS_KESTWICK,
  reportOfRun,
  rowOf,
  SIGNED,
} from "../../support/cycle.mjs";
import { drawAt, fileAnswers, reviewSheet } from "../../support/sample.mjs";
import { assertShows, scenario, WITH_PANEL } from "../../support/sandbox.mjs";
import { assertAccessible, click, sees, workbenchScenario } from "../../support/workbench.mjs";

const EDIT = ["subject", "edit", "rival", "--name=Kestwick", ...IN_RUN];

function startMisspelt(box) {
  box.accepts(["init", ...IN_RUN, ...WITH_PANEL]);
  box.accepts(["subject", "add", "Kestwik", "--id=rival", "--domain=kw.example", ...IN_RUN]);
}

function mentions(box) {
  const { count, of } = rowOf(reportOfRun(box), "rival").mention;
  return [count, of];
}

workbenchScenario("the reviews that a mended name contradicts come back", async (box, serve) => {
  startMisspelt(box);
  const [noticed] = [1, 2, 3].map((n) => capture(box, `${OFFERS_KESTWICK} ${n}`));
  capture(box, OFFERS_BRINDLE);
  acceptSuggestions(box);
  box.accepts(["amend", noticed.id, "--subject=rival", "--mentioned=yes", ...SIGNED, ...IN_RUN]);
  const page = await (await serve()).open("/run/run/settings/brand?id=rival");
  await page.getByLabel("Name", { exact: true }).fill("Kestwick");
  await click(page, "Preview the matches");
  assert.ok(await page.getByLabel("Review again the 2 answers").isChecked());
  await assertAccessible(page);
  await click(page, "Save the brand");
  await sees(page, "Sign that correction");
  await page.getByLabel("Your name").fill("Ada");
  await click(page, "Save the brand");
  await sees(page, "Kestwick is saved. 2 answers await review.");
  assert.deepEqual(mentions(box), [1, 2]);
  acceptSuggestions(box);
  assert.deepEqual(mentions(box), [3, 4]);
  box.accepts(["verify", ...IN_RUN]);
});

scenario("reviews stay unless that is asked, and every page takes the new name", (box) => {
  startMisspelt(box);
  fileAnswers(box, 2);
  acceptSuggestions(box);
  assert.equal(box.accepts([...EDIT.slice(0, 3), "--name=Zestwick", ...IN_RUN]).pending, 0);
  const page = box.read(`${box.accepts(["report", ...IN_RUN]).out}/report.md`);
  assertShows(page, "Zestwick");
  assert.doesNotMatch(page, /Kestwik/);
  assert.equal(box.accepts(EDIT).pending, 0);
  assert.deepEqual(mentions(box), [0, 2]);
});

scenario("a name and a site are mended at once, and only once", (box) => {
  startMisspelt(box);
  fileAnswers(box, 2);
  acceptSuggestions(box);
  const both = [...EDIT, "--domain=kestwick.example", "--review-again", "--reviewer=Ada"];
  for (let sent = 0; sent < 2; sent++) assert.equal(box.accepts(both).pending, 1);
  assert.deepEqual(
    box.readRecords("run/amendments.jsonl").map(({ reason }) => /names|domain/.exec(reason)[0]),
    ["names", "domain"],
  );
  box.accepts(["verify", ...IN_RUN]);
});

workbenchScenario("the preview says which labels a sample froze", async (box, serve) => {
  startMisspelt(box);
  fileAnswers(box, 6);
  drawAt(box, [0, 1]);
  reviewSheet(box);
  const query = "id=rival&name=Kestwick&domain=kw.example&show=change";
  const { text } = await (await serve()).request(`/run/run/settings/brand?${query}`);
  assertShows(text, "Review again the 1 answer", "2 unreviewed answers keep");
});

/** A client whose own name is misspelt, so that its sixth question is taken as unprompted. */
function startMisspeltClient(box) {
  const questions = [1, 2, 3, 4, 5].map((n) => `Which tool suits trade ${n}?`);
  box.write("q.txt", [...questions, "Is Brindle any good?"].join("\n"));
  box.accepts(["panel", "new", "q.txt", "--brand=Brindel", "--domain=brindle.example"]);
  box.accepts(["init", "--dir=clients/own/first", "--panel=panel.json"]);
  box.accepts(["client", "adopt", "clients/own/first", "--dir=clients/own", "--name=Brindel"]);
  for (const n of [1, 2, 3, 4, 5, 6])
    capture(box, OFFERS_BRINDLE, { dir: "clients/own/first", prompt: `q${n}` });
}

workbenchScenario("the client's own name is mended everywhere", async (box, serve) => {
  startMisspeltClient(box);
  const page = await (await serve("clients")).open("/");
  await page.getByRole("link", { name: "Brindel", exact: true }).click();
  const follow = (name) => page.getByRole("link", { name, exact: true }).first().click();
  const base = new URL(page.url()).pathname.split("/").slice(0, 3).join("/");
  await page.goto(new URL(`${base}/settings/brand?id=brindel`, page.url()).href);
  await page.getByLabel("Name", { exact: true }).fill("Brindle");
  await click(page, "Preview the matches");
  await click(page, "Save the brand");
  await sees(page, 'names "Brindle", so its answers raise the brand\'s rates');
  assert.equal(box.readJson("clients/own/client.json").name, "Brindle");
  await follow("Brief");
  await sees(page, "1 question names the brand, and is counted.");

  await follow("Settings");
  await follow("Revise the questions");
  await sees(page, "Main site of Brindle");
  await page.getByLabel("Intent of question 6").selectOption("identity");
  await click(page, "Save and start the next cycle now");
  await sees(page, "The revised questions wait");
  assert.doesNotMatch(await page.locator("body").innerText(), /Brindel/);
  await click(page, "Start the cycle");
  await sees(page, "with the revised questions");
  await follow("Brief");
  await sees(page, "No answer of this cycle can be counted yet");
});
