// The rows of write-cases.mjs for checked claims, and their part of its world.
import { capture } from "./cycle.mjs";
import { PLANS_URL } from "./fixtures.mjs";
import { recordsOf, settle } from "./meaning.mjs";
import { WITH_PANEL } from "./sandbox.mjs";
import { command, form } from "./writers.mjs";

export const CLAIM = "Brindle costs £9 a month.";
/** An id is made from the claim's words. */
export const CLAIM_ID = "kcc95201dff32";
const CLAIMED = ["--dir", "claimed"];
const SIGNED = ["--reviewer", "Test Reviewer", ...CLAIMED];
const CHECK = { category: "price", verdict: "unverifiable", references: PLANS_URL };
const checking = (note) => [
  ...["claim", "check", CLAIM_ID, "--reference-version=v1", `--note=${note}`, ...SIGNED],
  ...Object.entries(CHECK).map(([name, value]) => `--${name}=${value}`),
];

export function addClaims(box) {
  box.accepts(["init", ...CLAIMED, ...WITH_PANEL]);
  capture(box, CLAIM, { dir: "claimed" });
  box.accepts(checking("The page gives no price."));
}

export const CLAIM_READERS = { "claim list": CLAIMED, "claim show": [CLAIM_ID, ...CLAIMED] };

/** A record counts only with its evidence, and evidence alone means nothing. */
function meaning(state) {
  const folder = "claimed/checked-claims";
  const records = recordsOf(settle(state)[`${folder}/checks.jsonl`]).map((record) => [
    record.replacedUrls,
    record.checked?.factCheck.evidenceRefs.map((ref) => state.has(`${folder}/${ref}`)),
  ]);
  return { checks: JSON.stringify(records) };
}

export const claimCases = () => ({
  "claim check": { ...command(checking("It is still silent.")), meaning, repeats: true },
  "claim lapse": { ...command(["claim", "lapse", PLANS_URL, ...SIGNED]), meaning },
});

const FIELDS = { ...CHECK, version: "v1", note: "It is still silent.", reviewer: "Test Reviewer" };
export const CLAIM_FORM = {
  ...form(`/run/claimed/claim/${CLAIM_ID}`, FIELDS, { dir: "claimed" }),
  meaning,
  repeats: true,
};
