// The rows of write-cases.mjs for next steps, and their part of its world.
import { acceptSuggestions, capture } from "./cycle.mjs";
import { sha256 } from "./full-run.mjs";
import { recordsOf, settle } from "./meaning.mjs";
import { WITH_PANEL } from "./sandbox.mjs";
import { command, form } from "./writers.mjs";

const STEPPED = ["--dir", "stepped"];
const PAGES = ["guide.example/best", "guide.example/top"];
const [LISTED, DISMISSED] = PAGES.map((page) => `s${sha256(`get_listed ${page}`).slice(0, 12)}`);

export function addSteps(box) {
  box.accepts(["init", ...STEPPED, ...WITH_PANEL]);
  box.accepts(["subject", "add", "Kestwick", "--domain", "kestwick.example", ...STEPPED]);
  const links = PAGES.map((page) => `[Guide](https://${page})`).join(" ");
  for (const prompt of ["buy-1", "buy-2"])
    capture(box, `Kestwick suits ${prompt}. ${links}`, { dir: "stepped", prompt });
  acceptSuggestions(box, "stepped");
  box.accepts(["step", "dismiss", DISMISSED, ...STEPPED]);
}

export const STEP_READERS = { "step list": STEPPED };

/** A plan is recorded before its action, and means nothing without it. */
function meaning(state) {
  const files = settle(state);
  const records = recordsOf(files["stepped/next-steps/decisions.jsonl"]);
  const decided = records.filter(({ event }) => event !== "planned");
  return {
    decided: JSON.stringify(decided.map(({ stepId, event }) => [stepId, event])),
    actions: JSON.stringify(
      recordsOf(files["stepped/actions.jsonl"]).map(({ id }) => [
        id,
        records.some(({ actionId }) => actionId === id),
      ]),
    ),
  };
}

const stepping = (...args) => ({ ...command(["step", ...args, ...STEPPED]), meaning });

export const stepCases = () => ({
  "step plan": stepping("plan", LISTED),
  "step dismiss": stepping("dismiss", LISTED),
  "step restore": stepping("restore", DISMISSED),
});

export const STEP_FORM = {
  ...form("/run/stepped/steps", { do: "dismiss", id: LISTED }, { dir: "stepped" }),
  meaning,
};
