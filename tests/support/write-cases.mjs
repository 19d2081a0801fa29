// Every way in which geoloop writes, as rows for matrix.mjs, and the folder that they start from.
//
// Besides its way of writing (writers.mjs), a row may have:
//   thorough     every fault is tried even in the quick form
//   eachError    so is every input/output error
//   mayLeave     the marker of a journal that a second try does not write, for its next writer
//   most         the long form tries only so many operations, for each kind of fault
//   prepare      changes the starting state
//   env          further variables that its command needs
//   repeats      writing again after success rightly writes more
//   once         only the process that led in can write it
//   disposable   it writes nothing that has a meaning
//   reading, meaning, isStage, isDamaged, assertRead   see where matrix.mjs uses them
import { setTimeout as sleep } from "node:timers/promises";
import { addChannels, CHANNEL_FORM, CHANNEL_READERS, channelCases } from "./channel-cases.mjs";
import { addExplored, EXPLORE_READERS } from "./explore-cases.mjs";
import { addSteps, STEP_FORM, STEP_READERS, stepCases } from "./step-cases.mjs";
import { addClaims, CLAIM_FORM, CLAIM_READERS, claimCases } from "./claim-cases.mjs";
import {
  acceptSuggestions,
  capture,
  IN_RUN,
  OFFERS_BRINDLE,
  OFFERS_KESTWICK,
  PNG,
} from "./cycle.mjs";
import { readState } from "./disk.mjs";
import { fetchCases, SITE_FORM } from "./fetch-cases.mjs";
import { KESTWICK, PANEL, PLANS_URL } from "./fixtures.mjs";
import { PLANNING, sha256 } from "./full-run.mjs";
import { JUDGE_FORM, judgeCases } from "./judge-cases.mjs";
import { PEOPLE_FORM, personCases, TOKEN_FORM } from "./person-cases.mjs";
import { toLines, WITH_PANEL } from "./sandbox.mjs";
import { chatWith, serpReply, task, tasksReply } from "./saved-replies.mjs";
import { KEYS, MODEL } from "./services.mjs";
import { checkEveryRow, readSheet, toCsv } from "./sheet.mjs";
import { addTraffic, TRAFFIC_READERS, trafficCases } from "./traffic-cases.mjs";
import { command, form, outcomeOf } from "./writers.mjs";
import {
  clientWith,
  inRun,
  KEY_STORED,
  makeClient,
  REVIEWER,
  revising,
  starting,
} from "./setup-cases.mjs";
import {
  AMENDING_ACTION,
  COLLECTING,
  CORRECTED,
  IMPORTED,
  MAY,
  recording,
  UNSOURCED,
} from "./record-cases.mjs";
import { switchOf, tracking } from "./tracking-cases.mjs";

/** Each with arguments that make it read the run. */
export const WRITES_NOTHING = {
  "panel draft": ["--category", "billing app"],
  "panel check": ["run"],
  "panel diff": ["earlier", "run"],
  "client show": ["--dir", "lapsed"],
  "client list": [],
  "agency show": [],
  "person list": [],
  "token list": [],
  "subject list": IN_RUN,
  status: IN_RUN,
  "engine list": IN_RUN,
  "engine test": ["openai", ...IN_RUN],
  schedule: [...IN_RUN, "--env-file", "keys.env"],
  ...CHANNEL_READERS,
  ...CLAIM_READERS,
  ...STEP_READERS,
  ...EXPLORE_READERS,
  "site show": IN_RUN,
  ...TRAFFIC_READERS,
  "traffic pages": IN_RUN,
  "site robots": ["--file", "keys.env", "--agent", "GPTBot", "/"],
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

const CONVERSATION = chatWith(PANEL.prompts[0].text, OFFERS_KESTWICK, MAY);

/** Another tool's rows: an answer and a failure in each of these months. */
const pastRows = (day, ...months) =>
  months.flatMap((month) =>
    [OFFERS_KESTWICK, ""].map((answer) => ({
      date: `2024-${month}-${day}`,
      engine: "Claude",
      question: "Which billing app works offline?",
      answer,
    })),
  );
const BRINGING = ["--dir=past", "--brand=Brindle", "--domain=brindle.example", "--method=api"];

function addStoredKey(box) {
  const destination = "https://api.x.ai/v1";
  const file = box.readJson("config/geoloop/secrets.json");
  file.secrets.push({ id: `engine xai ${destination}`, destination, value: KEYS.XAI_API_KEY });
  box.write("config/geoloop/secrets.json", file, 0o600);
}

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
  addSteps(box);
  addExplored(box, IMPORTED[0]);
  box.accepts(["review", "export", "--out", "pending.csv", ...IN_RUN]);
  box.write("sheet.csv", toCsv(checkEveryRow(readSheet(box, "pending.csv"))));
  box.write("new.jsonl", IMPORTED);
  box.write("questions.txt", "Which billing app works offline?\n");
  box.write("keys.env", `OPENAI_API_KEY=${KEYS.OPENAI_API_KEY}\n`);
  box.write("key.txt", KEYS.OPENAI_API_KEY);
  box.write("unsourced.md", UNSOURCED);
  box.write("shot.png", PNG);
  box.write("conversations.json", JSON.stringify([CONVERSATION]));
  box.write("replies.jsonl", [
    serpReply("a", PANEL.prompts[0].text),
    tasksReply(task("b", PANEL.prompts[0].text), task("c", PANEL.prompts[1].text)),
  ]);
  box.write("lapsed/client.json", clientWith([{ id: "deleted", dir: "march" }]));
  addChannels(box);
  addClaims(box);
  addTraffic(box);
  addStoredKey(box);
  const stamp = sha256(box.read("run/observations.jsonl").split("\n")[0]);
  box.write("past.jsonl", pastRows("06", "02", "03"));
  box.write("more.jsonl", pastRows("20", "01", "02", "03", "04"));
  const state = readState(box.folder);
  box.accepts(["history", "import", "past.jsonl", ...BRINGING]);
  const imported = [...readState(box.folder)].filter(([name]) => !state.has(name));
  return { state, reviewed, pending, stamp, imported };
}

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
  "agency set": command(["agency", "set", "--name", "North Star", "--logo", "shot.png"]),
  "agency clear": {
    ...command(["agency", "clear"]),
    prepare: (state) => state.set("agency.json", Buffer.from('{"format":"geoloop-agency/1"}')),
  },
  index: { ...inRun("index"), disposable: true },
});

const importing = ({ imported }) => ({
  "history import": command(["history", "import", "past.jsonl", ...BRINGING]),
  "history import, into two cycles and around them": {
    ...command(["history", "import", "more.jsonl", ...BRINGING]),
    prepare: (state) => imported.forEach(([name, bytes]) => state.set(name, bytes)),
  },
});

export const commandCases = (world) => ({
  ...importing(world),
  ...starting(),
  ...revising(),
  ...recording(world),
  ...reporting(),
  ...channelCases(),
  ...claimCases(),
  ...trafficCases(),
  ...fetchCases(),
  ...stepCases(),
  ...judgeCases(),
  ...personCases(),
  ...tracking(),
});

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
const PREVIEWED = { do: "start", brand: "Tallowby", domain: "tallowby.example" };
const UPLOADING = "/import?draft=0e3c1d52-7a41-4c0b-9d55-3f6a8b2e9c17";
const UPLOADED = {
  brand: "Tallowby",
  domain: "tallowby.example",
  method: "api",
  files: toLines(pastRows("06", "02")),
};
const REMOVAL = { ...KESTWICK, remove: "yes", reviewer: REVIEWER };
const NEW_ACTION = {
  to: "planned",
  id: "a3",
  prompt: "buy-1",
  url: PLANS_URL,
  change: "List the plans",
};
const PLAN = { surface: "perplexity", sessions: "2" };
const ATTEMPT = { prompt: "learn-1", surface: "perplexity", session: 1, context: "unknown" };
const VISITS = "# 20240601-20240630\nSession source,Sessions\nclaude.ai,3\n";
const FACT = { claim: "accountant", category: "feature", verdict: "unverifiable", version: "v2" };

const capturing = (pending) => ({
  "file an answer": page("capture", { ...ATTEMPT, answer: OFFERS_BRINDLE }),
  "file a failure": {
    ...page("capture", { ...ATTEMPT, usual: "timeout", failures: 0 }),
    eachError: true,
  },
  "upload an export": page("upload", { file: JSON.stringify([CONVERSATION]), since: "2024-05-01" }),
  "undo a filing": page("capture", { undo: pending }),
  "restore a voided answer": page(
    `voided/${pending}`,
    { reviewer: REVIEWER },
    { leadIn: (bench) => bench.request("/run/run/capture", { form: { undo: pending } }) },
  ),
});

const atHome = () => ({
  "start a run": { ...form("/start", { ...START, ...PLAN }, { dir: "." }), repeats: true },
  "start a client from its preview": {
    ...form("/preview", { ...START, ...PLAN, ...PREVIEWED }, { dir: "." }),
    repeats: true,
  },
  "bring in an export": form(
    UPLOADING,
    { ...UPLOADED, do: "import" },
    { dir: ".", leadIn: (bench) => bench.request(UPLOADING, { form: UPLOADED }) },
  ),
  "add a channel": CHANNEL_FORM,
  "check a claim once": CLAIM_FORM,
  "dismiss a next step": STEP_FORM,
  "check the site": SITE_FORM,
  "add a person": PEOPLE_FORM,
  "make a token": TOKEN_FORM,
  "switch the judge on": JUDGE_FORM,
  "set the agency": form("/agency", { do: "save", name: "North Star" }, { dir: "." }),
  "switch tracking on": { ...form("/", { switch: "on" }, { dir: "." }), meaning: switchOf },
});

export function workbenchCases({ reviewed, pending, stamp }) {
  const signed = { reviewer: REVIEWER, reason: "A slip" };
  const labels = { reviewer: REVIEWER, subject: "brindle" };
  const leadIn = (bench) => bench.request(`/run/run/review/${pending}`, { form: labels });
  return {
    ...atHome(),
    "add a subject": page("", { do: "subject", name: "Tallowby", domain: "tallowby.example" }),
    "track a listed name": page("rivals", { name: "Tallowby", domain: "tallowby.example" }),
    "edit a subject in the general form": page("do/subject.edit", { id: "kestwick", name: "Kest" }),
    "save the plan": page("", { do: "plan", ...PLAN }),
    "remove a brand in Settings": { ...page("settings/brand", REMOVAL), eachError: true },
    "start the next cycle": page("", { do: "next" }),
    "start a cycle with a name": page("next", { name: "Spring" }),
    "start a client's next cycle": { ...page("", { do: "next" }), prepare: makeClient },
    collect: { ...page("", { do: "collect" }, { finish: awaitCollection }), ...COLLECTING },
    "store a key": {
      ...page("engines", { do: "key", name: "openai", secret: KEYS.OPENAI_API_KEY }),
      ...KEY_STORED,
    },
    ...capturing(pending),
    "drop a file of traffic": page("traffic", { files: VISITS }),
    "add an offered question": page("traffic", { do: "ask", question: "Which app is offline?" }),
    "draw the sample": page("handover", { size: "5" }),
    review: page(`review/${pending}`, labels),
    "review, with a tone": page(`review/${pending}`, {
      ...labels,
      mentioned: "brindle",
      "tone-brindle": "mixed",
    }),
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
    "plan an action": { ...page("actions", NEW_ACTION), thorough: true },
    "correct an action": {
      ...page("actions", { to: "amended", id: "a2", change: CORRECTED, ...signed }),
      ...AMENDING_ACTION,
    },
    "save the report": { ...page("report", { basis: "reviewed" }), repeats: true },
    "save the trend": { ...page("trend", { basis: "reviewed" }), repeats: true },
    "save the comparison": { ...page("comparison", { basis: "reviewed" }), repeats: true },
  };
}
