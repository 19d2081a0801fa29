// What a released geoloop stored must open, whole, in every later one. Nothing under formats/ is
// ever made again or edited: a new format version adds a folder.
import assert from "node:assert/strict";
import fs from "node:fs";
import { assertHas } from "../support/expect.mjs";
import { readTree } from "../support/full-run.mjs";
import { ROOT, scenario } from "../support/sandbox.mjs";

const KEPT = `${ROOT}/tests/store/formats`;

for (const version of fs.readdirSync(KEPT)) {
  scenario(`a run of ${version} verifies, gives its figures, and takes more`, (box) => {
    fs.cpSync(`${KEPT}/${version}`, box.folder, { recursive: true });
    const before = readTree(box.path("april"));
    const { verify, report, comparison } = box.readJson("expected.json");
    assertHas(box.accepts(["verify", "--dir", "april"]).checked, verify);
    box.accepts(["report", "--dir", "april", "--basis", "corrected", "--out", "report"]);
    assertHas(box.readJson("report/report.json"), report);
    box.accepts(["compare", "--dir", "april", "--out", "comparison"]);
    assertHas(box.readJson("comparison/comparison.json"), comparison);
    assert.deepEqual(readTree(box.path("april")), before);

    box.accepts(["action", "retest", "a1", "--dir", "april"]);
    box.accepts(["collect", "--dry-run", "--dir", "april"]);
    box.accepts(["init", "--dir", "may", "--from", "april"]);
  });

  scenario(`a bundle of ${version} verifies, with its figures recomputed`, (box) => {
    const { digest } = JSON.parse(fs.readFileSync(`${KEPT}/${version}/expected.json`, "utf8"));
    box.accepts(["verify", `${KEPT}/${version}/april.zip`, "--digest", digest]);
  });
}

scenario("the format that is written today is among those kept", (box) => {
  box.accepts(["init", "--dir", "run"]);
  assert.ok(fs.existsSync(`${KEPT}/${box.readJson("run/run.json").format.replace("/", "-")}`));
});
