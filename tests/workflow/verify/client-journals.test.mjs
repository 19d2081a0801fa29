// The journals that outlast a cycle, as `verify` and `bundle` check them.
import assert from "node:assert/strict";
import { acceptSuggestions, PNG } from "../../support/cycle.mjs";
import { assertShows, assertStatus, scenario } from "../../support/sandbox.mjs";
import { serveSites } from "../../support/sites.mjs";
import { importHistory } from "../../support/tracked-history.mjs";

const IN_CLIENT = ["--dir", "client"];
const VERIFY = ["verify", ...IN_CLIENT];
const CHECKS = "client/checked-claims/checks.jsonl";
const FETCHES = "client/fetched-pages/fetches.jsonl";

function checkClaim(box, copy) {
  const [{ id }] = box.accepts(["claim", "list", ...IN_CLIENT]).claims;
  box.accepts([
    ...["claim", "check", id, "--category=price", "--verdict=incorrect", "--reviewer=Tess"],
    ...["--references=https://quillfern.example/plans", "--reference-version=v1", ...IN_CLIENT],
    ...["--copy", box.write("plans.png", copy)],
  ]);
  return `checked-claims/${box.readRecords(CHECKS).at(-1).checked.factCheck.evidenceRefs[0]}`;
}

scenario("each of a client's journals is verified, and a bundle holds the claims", async (box) => {
  importHistory(box, () => "Quillfern costs $99 a month.", { questions: 5 });
  acceptSuggestions(box, "client");
  const copy = checkClaim(box, PNG);
  const sites = await serveSites(box, { "quillfern.example": { "/": "Home" } });
  await sites.accepts(["site", "check", ...IN_CLIENT]).finally(() => sites.close());
  const fetches = box.readRecords(FETCHES);
  assert.equal(box.accepts(VERIFY).checked.clientRecords, 1 + fetches.length);

  box.accepts(["bundle", "--out=bundle.zip", ...IN_CLIENT]);
  assertStatus(box.spawn("unzip", ["-q", "bundle.zip", "-d", "out"]), 0);
  const bag = `out/${box.list("out")[0]}`;
  assert.ok(box.has(`${bag}/data/${copy}`));
  assertShows(box.read(`${bag}/data/report/report.md`), "Checked, and wrong.");
  assert.equal(box.accepts(["verify", bag]).recomputed, true);

  for (const file of [
    CHECKS,
    FETCHES,
    "client/traffic/imports.jsonl",
    "client/next-steps/decisions.jsonl",
  ]) {
    const sound = box.has(file) ? box.read(file) : "";
    box.write(file, `${sound}{}\n`);
    assertShows(box.answers(1, VERIFY).problems[0].file, file);
    box.write(file, sound);
  }
  const home = `client/fetched-pages/${fetches.find((page) => page.purpose === "home").evidence}`;
  box.write(home, "Changed");
  box.refuses(VERIFY, { rule: "evidence-altered", shows: "the site again" });
  box.write(home, "Home");

  box.remove(`client/${copy}`);
  box.refuses(VERIFY, { rule: "evidence-missing" });
  box.refuses(["bundle", "--out=again.zip", ...IN_CLIENT], { rule: "evidence-missing" });
  checkClaim(box, Buffer.concat([PNG, Buffer.from("new")]));
  assert.ok(box.accepts(VERIFY).unchecked.some(({ ref }) => ref === copy));
});
