// Every way in which geoloop writes, as rows for matrix.mjs, and the folder that they start from.
//
// Besides its way of writing (writers.mjs), a row may have:
//   thorough     every fault is tried even in the quick form
//   eachError    so is every input/output error
//   most         the long form tries only so many operations, for each kind of fault
//   prepare      changes the starting state
//   repeats      writing again after success rightly writes more
//   once         only the process that led in can write it
//   disposable   it writes nothing that has a meaning
//   reading, meaning, isStage, isDamaged, assertRead   see where matrix.mjs uses them
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import {
  acceptSuggestions,
  capture,
  IN_RUN,
  OFFERS_BRINDLE,
  OFFERS_KESTWICK,
  PNG,
  SIGNED,
} from "./cycle.mjs";
import { readState } from "./disk.mjs";
import { may, PANEL, PLANS_URL } from "./fixtures.mjs";
import { PLANNING, sha256 } from "./full-run.mjs";
import { blank, recordsOf, settle } from "./meaning.mjs";
import { toLines, WITH_PANEL } from "./sandbox.mjs";
import { KEYS, MODEL } from "./services.mjs";
import { checkEveryRow, readSheet, toCsv } from "./sheet.mjs";
import { command, form, outcomeOf, runCommand } from "./writers.mjs";

/** Each with arguments that make it read the run. */
export const WRITES_NOTHING = {
  "panel check": ["run"],
  "panel diff": ["earlier", "run"],
  "client show": ["--dir", "lapsed"],
  "client list": [],
  "subject list": IN_RUN,
  status: IN_RUN,
  "engine list": IN_RUN,
  "engine test": ["openai", ...IN_RUN],
  schedule: [...IN_RUN, "--env-file", "keys.env"],
  validate: IN_RUN,
  positions: IN_RUN,
  "action list": IN_RUN,
  "validate-actions": IN_RUN,
  verify: IN_RUN,
  suggest: IN_RUN,
  completions: ["bash"],
  man: [],
  describe: [],
  schema: ["observation", ...IN_RUN],
};

const UNSOURCED = "Brindle suits a plumber [1].";
const MAY = "2024-05-06T09:00:00Z";
const IMPORTED = may({}, {}, {}).map((item) => ({ ...item, evidenceRefs: [PLANS_URL] }));
const REVIEWER = "Test Reviewer";
const turn = (id, parent, role, text) => ({
  parent,
  message: {
    id,
    author: { role },
    create_time: Date.parse(MAY) / 1000,
    content: { content_type: "text", parts: [text] },
    status: "finished_successfully",
  },
});
const CONVERSATION = {
  id: "chat",
  current_node: "b",
  mapping: {
    a: turn("a", null, "user", PANEL.prompts[0].text),
    b: turn("b", "a", "assistant", OFFERS_KESTWICK),
  },
};

const clientWith = (runs) => ({ format: "geoloop-client/1", id: "brindle", name: "Brindle", runs });

/** Two cycles. The later has a reviewed answer, one that awaits review, and a failure. */
export function makeWorld(box, server) {
  const earlier = ["--dir", "earlier"];
  box.accepts(["init", ...earlier, ...WITH_PANEL]);
  box.accepts(["subject", "add", "Kestwick", "--domain", "kestwick.example", ...earlier]);
  capture(box, OFFERS_KESTWICK, { dir: "earlier" });
  acceptSuggestions(box, "earlier");
  for (let count = 0; count < 2; count++) box.accepts([...PLANNING, ...earlier]);
  const live = ["--patch", "release 41", "--at", "2024-04-02T10:00:00Z"];
  box.accepts(["action", "implement", "a2", ...live, ...earlier]);
  box.accepts(["init", ...IN_RUN, "--from", "earlier"]);
  const reviewed = capture(box, OFFERS_BRINDLE, { at: MAY }).id;
  acceptSuggestions(box);
  const pending = capture(box, "Ask an accountant.", { at: MAY, prompt: "buy-2" }).id;
  capture(box, null, { at: MAY, prompt: "buy-3", outcome: "failed", reason: "Blank page" });
  const engine = ["openai", "--model", MODEL, "--base-url", server.baseUrl("openai")];
  box.accepts(["engine", "add", ...engine, "--concurrency", "1", ...IN_RUN]);
  box.accepts(["plan", "--surface", "perplexity", "--sessions", "1", "--days", "1", ...IN_RUN]);
  box.accepts(["review", "export", "--out", "pending.csv", ...IN_RUN]);
  box.write("sheet.csv", toCsv(checkEveryRow(readSheet(box, "pending.csv"))));
  box.write("new.jsonl", IMPORTED);
  box.write("questions.txt", "Which billing app works offline?\n");
  box.write("keys.env", `OPENAI_API_KEY=${KEYS.OPENAI_API_KEY}\n`);
  box.write("unsourced.md", UNSOURCED);
  box.write("shot.png", PNG);
  box.write("conversations.json", JSON.stringify([CONVERSATION]));
  box.write("lapsed/client.json", clientWith([{ id: "deleted", dir: "march" }]));
  const stamp = sha256(box.read("run/observations.jsonl").split("\n")[0]);
  return { state: readState(box.folder), reviewed, pending, stamp };
}

const inRun = (...args) => command([...args, ...IN_RUN]);
const append = (state, name, text) =>
  state.set(name, Buffer.concat([state.get(name), Buffer.from(text)]));

/** Each sample is filed by itself, so any part of them is a stage on the way. */
const COLLECTING = {
  meaning: (state) =>
    recordsOf(settle(state)["run/captures.jsonl"])
      .map(({ surface, promptId, outcome }) => `${surface} ${promptId} ${outcome}`)
      .sort(),
  isStage: (filed) =>
    new Set(filed).size === filed.length &&
    filed.filter((line) => line.startsWith("perplexity")).length === 3,
};

/** A reader gets the subjects that go with the observations. */
async function assertRead(box, world, files) {
  const { answer } = await runCommand(box, world, ["subject", "list", ...IN_RUN]);
  const domains = (subjects) => subjects.map(({ domain }) => domain);
  assert.deepEqual(domains(answer.subjects), domains(JSON.parse(files["run/subjects.json"])));
}

/** And so does one who follows the journals: a voided answer does not seem to await review. */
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
const CORRECTED = "Show the price";
const AMENDING_ACTION = {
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

/** Makes the world's folder the client of its two runs. */
function makeClient(state) {
  const runs = ["earlier", "run"].map((dir) => ({
    id: JSON.parse(state.get(`${dir}/run.json`)).id,
    dir,
  }));
  state.set("client.json", Buffer.from(JSON.stringify(clientWith(runs))));
}

const starting = () => ({
  demo: { ...command(["demo", "--out", "demo"]), repeats: true, most: 12 },
  "panel new": command(["panel", "new", "questions.txt", "--brand=B", "--domain=b.example"]),
  init: command(["init", "--dir", "clients/new", ...WITH_PANEL]),
  "init --from": command(["init", "--dir", "next", "--from", "run"]),
  "init, in a client": { ...command(["init", "--dir", "next"]), prepare: makeClient },
  "client new": command(["client", "new", "Brindle", "--dir", "clients/brindle"]),
  "client rename": command(["client", "rename", "--name", "Brindle UK", "--dir", "lapsed"]),
  "client adopt": command(["client", "adopt", "run", "--dir", "clients/brindle"]),
  "client forget": command(["client", "forget", "march", "--dir", "lapsed"]),
  "init, in the working folder": {
    ...command(["init", "--dir", ".", "--panel", "../questions.json"], "here"),
    prepare: (state) => state.set("here", null),
  },
  "subject add": inRun("subject", "add", "Tallowby", "--domain", "tallowby.example"),
  "subject edit": {
    ...inRun("subject", "edit", "kestwick", "--domain=kestwick.test", "--reviewer", REVIEWER),
    assertRead,
  },
  "subject remove": {
    ...inRun("subject", "remove", "kestwick", "--reviewer", REVIEWER),
    assertRead,
  },
  plan: inRun("plan", "--sessions", "2"),
  "engine add": inRun("engine", "add", "openai", "--per-minute", "5"),
  "engine remove": inRun("engine", "remove", "openai"),
});

const IMPORT = ["import", "--input", "new.jsonl", "--skip-existing"];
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

const recording = ({ reviewed }) => ({
  import: { ...inRun(...IMPORT), thorough: true },
  "import, after a torn append": { ...inRun(...IMPORT), prepare: tearImport },
  "import, into a new journal": command([...IMPORT, "--log", "store/log.jsonl", ...WITH_PANEL]),
  capture: inRun(...CAPTURE, "answer.md", "--no-sources-shown", "--screenshot", "shot.png"),
  "capture, with unknown sources": WITH_UNKNOWN_SOURCES,
  "capture, of a failure": inRun(...CAPTURE, "--outcome", "failed", "--reason", "Timed out"),
  "chatgpt import": inRun("chatgpt", "import", "conversations.json", "--since", "2024-05-01"),
  collect: { ...inRun("collect"), ...COLLECTING },
  "review sample": inRun("review", "sample", "5"),
  "review import": inRun("review", "import", "sheet.csv", "--reviewer", REVIEWER),
  amend: inRun("amend", reviewed, "--recommended", "no", ...SIGNED),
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

const reporting = () => ({
  draft: inRun("draft", "--prompt", "buy-1", "--out", "out/draft.json"),
  "review export": inRun("review", "export", "--out", "out.csv"),
  report: inRun("report", "--out", "run/reports/may"),
  compare: inRun("compare", "--out", "out"),
  trend: command(["trend", "run", "--out", "out"]),
  "trend, with a cycle's summary": command(["trend", "run", "--format", "json", "--out", "out"]),
  memo: inRun("memo", "--out", "out.md"),
  "export, of tables": inRun("export", "--format", "csv", "--out", "out"),
  "export, of a workbook": inRun("export", "--format", "xlsx", "--out", "out.xlsx"),
  export: inRun("export", "--format", "evidence", "--out", "out.jsonl"),
  bundle: inRun("bundle", "--out", "out.zip"),
  index: { ...inRun("index"), disposable: true },
});

export const commandCases = (world) => ({ ...starting(), ...recording(world), ...reporting() });

const page = (path, ...rest) => form(`/run/run/${path}`, ...rest);

async function awaitCollection(response, bench) {
  while (outcomeOf(response) === "done") {
    const { text } = await bench.request("/run/run/");
    if (text.includes('id="collected"')) return /Cannot \w+/.test(text) ? "failed" : "done";
    await sleep(10);
  }
  return outcomeOf(response);
}

const START = { brand: "Brindle", domain: "brindle.example", questions: "Which app works?" };
const PLAN = { surface: "perplexity", sessions: "2" };
const ATTEMPT = { prompt: "learn-1", surface: "perplexity", session: 1, context: "unknown" };
const FACT = { claim: "accountant", category: "feature", verdict: "unverifiable", version: "v2" };

export function workbenchCases({ reviewed, pending, stamp }) {
  const signed = { reviewer: REVIEWER, reason: "A slip" };
  const labels = { reviewer: REVIEWER, subject: "brindle" };
  const leadIn = (bench) => bench.request(`/run/run/review/${pending}`, { form: labels });
  const change = { prompt: "buy-1", url: PLANS_URL, change: "List the plans" };
  return {
    "start a run": { ...form("/start", { ...START, ...PLAN }, { dir: "." }), repeats: true },
    "add a subject": page("", { do: "subject", name: "Tallowby", domain: "tallowby.example" }),
    "edit a subject in the general form": page("do/subject.edit", { id: "kestwick", name: "Kest" }),
    "save the plan": page("", { do: "plan", ...PLAN }),
    "start the next cycle": page("", { do: "next" }),
    "start a client's next cycle": { ...page("", { do: "next" }), prepare: makeClient },
    collect: { ...page("", { do: "collect" }, { finish: awaitCollection }), ...COLLECTING },
    "file an answer": page("capture", { ...ATTEMPT, answer: OFFERS_BRINDLE }),
    "file a failure": {
      ...page("capture", { ...ATTEMPT, usual: "timeout", failures: 0 }),
      eachError: true,
    },
    review: page(`review/${pending}`, labels),
    "undo a review": {
      ...page(`review/${pending}`, { ...labels, undo: 1 }, { leadIn }),
      once: true,
    },
    "check a claim": {
      ...page(`fact/${pending}`, { ...FACT, references: PLANS_URL, note: "The page is silent." }),
      reading: { uncited: true },
    },
    amend: page(`answer/${reviewed}/brindle`, { ...signed, ...labels, stamp }),
    void: page(`answer/${reviewed}`, { ...signed, void: "yes" }),
    "plan an action": page("actions", { to: "planned", id: "a3", ...change }),
    "correct an action": {
      ...page("actions", { to: "amended", id: "a2", change: CORRECTED, ...signed }),
      ...AMENDING_ACTION,
    },
    "save the report": { ...page("report", { basis: "reviewed" }), repeats: true },
    "save the trend": { ...page("trend", { basis: "reviewed" }), repeats: true },
    "save the comparison": { ...page("comparison", { basis: "reviewed" }), repeats: true },
  };
}
