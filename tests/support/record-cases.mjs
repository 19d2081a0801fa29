// The rows of write-cases.mjs that add to a run's journals, or correct them.
import assert from "node:assert/strict";
import { IN_RUN, SIGNED } from "./cycle.mjs";
import { may, PLANS_URL } from "./fixtures.mjs";
import { PLANNING } from "./full-run.mjs";
import { blank, recordsOf, settle } from "./meaning.mjs";
import { toLines, WITH_PANEL } from "./sandbox.mjs";
import { command, runCommand } from "./writers.mjs";
import { inRun, REVIEWER } from "./setup-cases.mjs";

export const MAY = "2024-05-06T09:00:00Z";
export const UNSOURCED = "Brindle suits a plumber [1].";
export const IMPORTED = may({}, {}, {}).map((item) => ({ ...item, evidenceRefs: [PLANS_URL] }));
const append = (state, name, text) =>
  state.set(name, Buffer.concat([state.get(name), Buffer.from(text)]));

/** Each sample is filed by itself, so any part of them is a stage on the way. */
export const COLLECTING = {
  meaning: (state) =>
    recordsOf(settle(state)["run/captures.jsonl"])
      .map(({ surface, promptId, outcome }) => `${surface} ${promptId} ${outcome}`)
      .sort(),
  isStage: (filed) =>
    new Set(filed).size === filed.length &&
    filed.filter((line) => line.startsWith("perplexity")).length === 3,
};

/** To one who follows the journals, a voided answer does not seem to await review. */
async function assertNoneReopened(box, world) {
  const { answer } = await runCommand(box, world, ["suggest", ...IN_RUN]);
  assert.doesNotMatch(JSON.stringify(answer), /I recommend Brindle/);
}

/** An action is written to the latest cycle first, and the cycle before may then be behind. */
const IN_TWO_CYCLES = {
  async assertRead(box, world) {
    const list = async (dir) =>
      (await runCommand(box, world, ["action", "list", "--dir", dir])).answer.actions;
    assert.deepEqual(await list("earlier"), await list("run"));
  },
};
export const CORRECTED = "Show the price";
export const AMENDING_ACTION = {
  ...IN_TWO_CYCLES,
  isStage(files) {
    const shown = (dir) => [
      files[`${dir}/run.json`].includes("geoloop-run/2"),
      ...["actions", "amendments"].map(
        (name) => !!files[`${dir}/${name}.jsonl`]?.includes(CORRECTED),
      ),
    ];
    return shown("run").every(Boolean) && !shown("earlier").some(Boolean);
  },
};

const IMPORT = ["import", "--input", "new.jsonl", "--skip-existing"];
const IMPORT_ELSEWHERE = [...IMPORT, "--log", "store/log.jsonl", ...WITH_PANEL];
const CAPTURE = ["capture", "--prompt", "learn-1", "--surface", "gemini", "--at", MAY];
const WITH_UNKNOWN_SOURCES = {
  ...inRun(...CAPTURE, "unsourced.md"),
  /* The format rises just before the capture is stored, and never after it. */
  isStage: (files) =>
    files["run/run.json"].includes("geoloop-run/2") &&
    !files["run/captures.jsonl"].includes(UNSOURCED),
};

function tearImport(state) {
  const { length } = state.get("run/observations.jsonl");
  const lines = toLines(IMPORTED);
  state.set("run/observations.jsonl.pending", Buffer.from(`geoloop-pending/1 ${length}\n${lines}`));
  append(state, "run/observations.jsonl", lines.slice(0, -40));
}

export const recording = ({ reviewed }) => ({
  import: { ...inRun(...IMPORT), thorough: true },
  "import, after a torn append": { ...inRun(...IMPORT), prepare: tearImport },
  "import, into a new journal": { ...command(IMPORT_ELSEWHERE), thorough: true },
  capture: inRun(...CAPTURE, "answer.md", "--no-sources-shown", "--screenshot", "shot.png"),
  "capture, with unknown sources": WITH_UNKNOWN_SOURCES,
  "capture, of a failure": inRun(...CAPTURE, "--outcome", "failed", "--reason", "Timed out"),
  "chatgpt import": inRun("chatgpt", "import", "conversations.json", "--since", "2024-05-01"),
  "replies import": inRun("replies", "import", "replies.jsonl"),
  collect: { ...inRun("collect"), ...COLLECTING },
  "review sample": inRun("review", "sample", "5"),
  "review import": inRun("review", "import", "sheet.csv", "--reviewer", REVIEWER),
  amend: inRun("amend", reviewed, "--recommended", "no", ...SIGNED),
  "amend, the tone": inRun("amend", reviewed, "--tone", "mixed", ...SIGNED),
  void: { ...inRun("void", reviewed, ...SIGNED), assertRead: assertNoneReopened, thorough: true },
  "action add": inRun(...PLANNING, "--id", "a3"),
  "action implement": { ...inRun("action", "implement", "a1", "--patch", "r42"), repeats: true },
  "action retest": { ...inRun("action", "retest", "a2"), repeats: true },
  "action close": inRun("action", "close", "a1", "--outcome", "abandoned", "--note", "No time"),
  "action close, from the cycle before": {
    ...command(["action", "close", "a1", "--outcome=abandoned", "--note=No time", "--dir=earlier"]),
    ...IN_TWO_CYCLES,
    meaning: (state) => ({ latest: blank(settle(state)["run/actions.jsonl"]) }),
  },
  "action amend": {
    ...inRun(
      "action",
      "amend",
      "a2",
      "--change",
      CORRECTED,
      "--live-since=2024-04-03T10:00:00Z",
      ...SIGNED,
    ),
    ...AMENDING_ACTION,
  },
  repair: {
    ...inRun("repair"),
    prepare: (state) => append(state, "run/observations.jsonl", '{"id":"obs-3","sam'),
    isDamaged: (files) => files["run/observations.jsonl"].endsWith('"sam'),
    /* The piece is kept before it is cut, and so may be kept twice. */
    meaning(state) {
      const files = settle(state);
      assert.ok(Object.values(files).some((text) => text.endsWith('"sam')));
      return { journal: files["run/observations.jsonl"] };
    },
  },
});
