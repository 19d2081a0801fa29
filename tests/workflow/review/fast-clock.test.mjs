// Answers that another computer dated later than this one's clock.
import assert from "node:assert/strict";
import {
  acceptSuggestions,
  capture,
  IN_RUN,
  OFFERS_BRINDLE,
  SIGNED,
  startCycle,
} from "../../support/cycle.mjs";
import { PLANS_URL } from "../../support/fixtures.mjs";
import { checkClaim, observed, openSigned, pressOn } from "../../support/reviewing.mjs";
import { scenario } from "../../support/sandbox.mjs";
import { sees, workbenchScenario } from "../../support/workbench.mjs";

const inMinutes = (minutes) => new Date(Date.now() + minutes * 60_000).toISOString();
const WARNING = "clock says";
const PLANNING = ["action", "add", "--prompt", "buy-1", "--url", PLANS_URL, "--change", "Say more"];

function assertWarnsOnce({ problems }) {
  const warnings = problems.filter(({ message }) => message.includes(WARNING));
  assert.deepEqual(
    warnings.map(({ rule }) => rule),
    ["time-future"],
  );
}

for (const minutes of [4, 180, 60 * 24 * 30])
  scenario(`an answer ${minutes} minutes ahead is reviewed, amended and acted on`, (box) => {
    startCycle(box);
    const { observedAt } = capture(box, OFFERS_BRINDLE, { at: inMinutes(minutes) });
    assertWarnsOnce(acceptSuggestions(box));
    const [{ id }] = observed(box);
    assertWarnsOnce(box.accepts(["amend", id, "--recommended", "no", ...SIGNED, ...IN_RUN]));
    assert.deepEqual(
      observed(box).map(({ reviewedAt }) => reviewedAt),
      [observedAt, observedAt],
    );
    assertWarnsOnce(box.accepts([...PLANNING, ...IN_RUN]));
    box.accepts(["action", "implement", "a1", "--patch", "commit 1a2b", ...IN_RUN]);
    capture(box, OFFERS_BRINDLE, { at: inMinutes(minutes + 1) });
    acceptSuggestions(box);
    box.accepts(["action", "retest", "a1", ...IN_RUN]);
    box.accepts(["action", "close", "a1", "--outcome", "keep", "--note", "It held", ...IN_RUN]);
    const action = box.readRecords("run/actions.jsonl").at(-1);
    assert.deepEqual([action.beforeObservationIds, action.createdAt], [[id], observedAt]);
    box.accepts(["verify", ...IN_RUN]);
  });

scenario("an answer of a wrong year does not date an action that has another baseline", (box) => {
  startCycle(box);
  capture(box, OFFERS_BRINDLE);
  capture(box, OFFERS_BRINDLE, { at: inMinutes(60 * 24 * 365) });
  acceptSuggestions(box);
  box.accepts([...PLANNING, ...IN_RUN]);
  const [action] = box.readRecords("run/actions.jsonl");
  assert.deepEqual(action.beforeObservationIds, [observed(box)[0].id]);
  assert.ok(Date.parse(action.createdAt) <= Date.now());
});

workbenchScenario(
  "the page checks a fact and saves the review, with a warning",
  async (box, serve) => {
    startCycle(box);
    const { observedAt } = capture(box, OFFERS_BRINDLE, { at: inMinutes(4) });
    const page = await openSigned(await serve());
    await page.locator("#answer p").click({ clickCount: 3, position: { x: 8, y: 8 } });
    await checkClaim(page, { category: "price", verdict: "unverifiable", note: "Not stated" });
    await pressOn(page, "Enter");
    await sees(page, WARNING);
    assert.equal(observed(box)[0].factChecks[0].checkedAt, observedAt);
    assert.deepEqual(
      observed(box).map(({ reviewedAt }) => reviewedAt),
      [observedAt, observedAt],
    );
  },
);
