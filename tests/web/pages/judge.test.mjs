// Switching the judge on, asking it, and meeting its disagreement in Review.
import assert from "node:assert/strict";
import { capture, OFFERS_BRINDLE, startCycle } from "../../support/cycle.mjs";
import { offered, startJudge } from "../../support/judge-server.mjs";
import { REVIEW } from "../../support/reviewing.mjs";
import { assertAccessible, click, sees, workbenchScenario } from "../../support/workbench.mjs";

workbenchScenario(
  "a judge is switched on and asked, and its dispute comes first",
  async (box, serve) => {
    const judge = await startJudge();
    const isForeign = ({ answer }) => answer.includes("Бриндл");
    judge.script = (request) =>
      isForeign(request) ? { brands: [offered("brindle", "Бриндл")] } : undefined;
    startCycle(box);
    capture(box, OFFERS_BRINDLE, { prompt: "who-1" });
    capture(box, "Попробуйте Бриндл.");
    const bench = await serve("run", {
      XDG_CONFIG_HOME: box.path("config"),
      OPENAI_API_KEY: "of-the-server",
    });
    assert.doesNotMatch((await bench.request(REVIEW)).text, /Бриндл/);

    const page = await bench.open("/run/run/engines");
    await page.getByRole("link", { name: "Choose a judge" }).click();
    await sees(page, "each answer leaves this computer");
    await assertAccessible(page);
    await page.getByLabel("Model").fill("<b>wise</b>");
    await page.getByLabel("address").fill(`${judge.url}/typo`);
    await click(page, "Switch the judge on");
    await sees(page, "2 answers wait for the judge");
    await click(page, "Ask the judge");
    await sees(page, "The judge needs a key");
    assert.equal(judge.requests.length, 0);

    await sees(page, "Needs its key");
    await assertAccessible(page);
    await page.getByLabel("address").fill(judge.url);
    await page.getByRole("textbox", { name: "Key" }).fill("typed-in-the-page");
    await click(page, "Save");
    await sees(page, "The judge is saved");
    await sees(page, `Address: ${judge.url}.`);
    await click(page, "Ask the judge");
    await sees(page, "The judge has read 2 answers");
    assert.equal(judge.requests[0].headers.authorization, "Bearer typed-in-the-page");
    await click(page, "Switch the judge off");
    await sees(page, "What it has said so far still counts");

    await page.goto(bench.origin + REVIEW);
    await sees(
      page,
      "The rules say: not mentioned. The judge, <b>wise</b>, says: mentioned and recommended.",
    );
    assert.ok(await page.getByLabel("Brindle is recommended").isChecked());
  },
);
