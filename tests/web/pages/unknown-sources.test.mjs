// Capture lets a person say that no source was shown, and Review does not ask about unknown ones.
import assert from "node:assert/strict";
import { capture, IN_RUN, startCycle } from "../../support/cycle.mjs";
import { bySubject, openSigned, press, pressOn } from "../../support/reviewing.mjs";
import { assertAccessible, paste, sees, workbenchScenario } from "../../support/workbench.mjs";

workbenchScenario("a key says that no source was shown, for one answer", async (box, serve) => {
  startCycle(box);
  box.accepts(["plan", "--surface=perplexity", "--sessions=1", "--days=1", ...IN_RUN]);
  const page = await (await serve()).open("/run/run/capture");
  await page.getByLabel("New chat, signed in").check();
  await paste(page, { "text/plain": "Try Brindle." });
  await press(page, "z");
  await pressOn(page, "Enter");
  await sees(page, "answered with 0 cited links");
  await paste(page, { "text/plain": "Try Kestwick.", "text/html": "<p>Try Kestwick.</p>" });
  await pressOn(page, "Enter");
  await sees(page, "It enters no citation rate");
  assert.deepEqual(
    box.readRecords("run/captures.jsonl").map((filed) => filed.sourcesKnown),
    [undefined, false],
  );
});

workbenchScenario(
  "Review has no Cited column, and keeps what links there are",
  async (box, serve) => {
    startCycle(box);
    capture(box, "Try [Brindle](https://brindle.example/a) [2].");
    const page = await openSigned(await serve());
    await sees(page, "Its sources are unknown");
    assert.equal(await page.locator("[name=cited]").count(), 0);
    await assertAccessible(page);
    await press(page, "c");
    await pressOn(page, "Enter");
    assert.deepEqual(bySubject(box).brindle.classification.citationUrls, [
      "https://brindle.example/a",
    ]);
  },
);
