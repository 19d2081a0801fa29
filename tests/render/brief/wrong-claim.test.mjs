import assert from "node:assert/strict";
import { capture, IN_RUN, startCycle } from "../../support/cycle.mjs";
import { checked } from "../../support/fixtures.mjs";
import { assertShows } from "../../support/sandbox.mjs";
import { workbenchScenario } from "../../support/workbench.mjs";

const CLAIM = "Brindle costs £9 a month.";
const CHECKS = "run/checked-claims/checks.jsonl";

workbenchScenario("a claim that was checked once is wrong in the brief", async (box, serve) => {
  startCycle(box);
  for (const prompt of ["buy-1", "buy-2"]) capture(box, `${CLAIM} That is ${prompt}.`, { prompt });
  capture(box, "Brindle costs £12 a month.", { prompt: "buy-3" });
  const bench = await serve();
  const brief = async () => (await bench.request("/run/run/brief?basis=suggested")).text;
  assert.doesNotMatch(await brief(), /and wrong/);

  const [factCheck] = checked({ claim: CLAIM, verdict: "incorrect" }).factChecks;
  const line = { recordedAt: factCheck.checkedAt, reviewedBy: "Test Reviewer", replacedUrls: [] };
  const check = { ...line, checked: { subjectId: "brindle", language: "en", factCheck } };
  box.write(CHECKS, [check]);
  assertShows(
    await brief(),
    /£9 a month\.”.*Checked, and wrong\.[^]*in similar words in 2 answers/,
  );
  box.write(CHECKS, [check, { ...line, checked: null, replacedUrls: factCheck.referenceUrls }]);
  assert.doesNotMatch(await brief(), /and wrong/);

  box.write(CHECKS, "{}\n");
  const { problems } = box.accepts(["report", "--basis=suggested", ...IN_RUN]);
  assertShows(JSON.stringify(problems), "leaves out the claims that were checked once");
});
