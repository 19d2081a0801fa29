import assert from "node:assert/strict";
import { capture, OFFERS_BRINDLE } from "../../support/cycle.mjs";
import { acceptShown, shownAddress } from "../../support/reviewing.mjs";
import { assertShows, WITH_PANEL } from "../../support/sandbox.mjs";
import { Team } from "../../support/team.mjs";
import { workbenchScenario } from "../../support/workbench.mjs";

const DIR = "clients/brindle/may";
const REVIEW = "/run/brindle~may/review";

async function reviewTogether(box, team) {
  const links = [team.add("Ana", "owner"), team.add("Ben", "reviewer", "brindle")];
  await team.restart();
  const [ana, ben] = [await team.signIn(links[0]), await team.signIn(links[1])];
  const [hers, his] = [(await ana(REVIEW)).text, (await ben(REVIEW)).text];
  assert.notEqual(shownAddress(hers), shownAddress(his));
  assert.equal(shownAddress((await ben(REVIEW)).text), shownAddress(his));
  assertShows(his, "Signed as Ben");
  assert.doesNotMatch(his, /name="reviewer"/);

  const saved = await acceptShown({ request: ben }, his);
  const waiting = (await ben(saved.headers.location)).text;
  assertShows(waiting, "Ana is reading the next one", "Saved:");
  const shared = (await ben(shownAddress(hers))).text;
  assertShows(shared, "Ana has this answer open too");
  await acceptShown({ request: ana }, hers);
  const lost = await acceptShown({ request: ben }, shared);
  assert.equal(lost.status, 409);
  assertShows(lost.text, "Someone saved this answer first");
  assert.deepEqual(
    box.readRecords(`${DIR}/observations.jsonl`).map(({ reviewedBy }) => reviewedBy),
    ["Ben", "Ana"],
  );
}

workbenchScenario(
  "two people get different answers, and sign as themselves",
  async (box, serve) => {
    box.accepts(["client", "new", "Brindle", "--dir", "clients/brindle"]);
    box.accepts(["init", "--dir", DIR, ...WITH_PANEL]);
    for (const prompt of ["buy-1", "buy-2"]) capture(box, OFFERS_BRINDLE, { dir: DIR, prompt });
    const team = await new Team().start(box, serve);
    try {
      await reviewTogether(box, team);
    } finally {
      await team.stop();
    }
  },
);
