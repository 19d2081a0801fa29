// The rows of write-cases.mjs that start and revise clients, runs, panels, subjects and engines.
import assert from "node:assert/strict";
import { IN_RUN } from "./cycle.mjs";
import { WITH_PANEL } from "./sandbox.mjs";
import { command, runCommand } from "./writers.mjs";

export const REVIEWER = "Test Reviewer";
export const clientWith = (runs) => ({
  format: "geoloop-client/1",
  id: "brindle",
  name: "Brindle",
  runs,
});
export const inRun = (...args) => command([...args, ...IN_RUN]);

/** On the way, the engine waits for its key. */
export const KEY_STORED = {
  isStage: (files) =>
    files["run/settings.json"].includes("keySource") &&
    !files["config/geoloop/secrets.json"].includes("engine openai"),
};

/** A reader gets the subjects that go with the observations. */
export async function assertRead(box, world, files) {
  const { answer } = await runCommand(box, world, ["subject", "list", ...IN_RUN]);
  const domains = (subjects) => subjects.map(({ domain }) => domain);
  assert.deepEqual(domains(answer.subjects), domains(JSON.parse(files["run/subjects.json"])));
}

/** Makes the world's folder the client of its two runs. */
export function makeClient(state) {
  const runs = ["earlier", "run"].map((dir) => ({
    id: JSON.parse(state.get(`${dir}/run.json`)).id,
    dir,
  }));
  state.set("client.json", Buffer.from(JSON.stringify(clientWith(runs))));
}

export const revising = () => ({
  "client archive": command(["client", "archive", "--dir", "lapsed"]),
  "client restore": {
    ...command(["client", "restore", "--dir", "lapsed"]),
    prepare: (state) =>
      state.set(
        "lapsed/client.json",
        Buffer.from(JSON.stringify({ ...clientWith([]), archived: true })),
      ),
  },
  "client rename-cycle": {
    ...command(["client", "rename-cycle", "--cycle", "earlier", "--name", "april"]),
    prepare: makeClient,
    meaning: (state) => ({
      renamed: state.has("april/run.json"),
      old: state.has("earlier/run.json"),
    }),
  },
  "panel revise, for the next cycle": inRun("panel", "revise", "--questions", "questions.txt"),
  "panel revise, before any answer": {
    ...inRun("panel", "revise", "--questions", "questions.txt"),
    prepare: (state) =>
      ["captures", "observations", "actions"].forEach((name) =>
        state.set(`run/${name}.jsonl`, Buffer.from("")),
      ),
    eachError: true,
  },
  "panel withdraw": {
    ...inRun("panel", "withdraw"),
    prepare: (state) => state.set("run/next-panel.json", state.get("run/panel.json")),
  },
});

export const starting = () => ({
  demo: { ...command(["demo", "--out", "demo"]), repeats: true, most: 6 },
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
  "subject edit, to review again": {
    ...inRun(
      "subject",
      "edit",
      "kestwick",
      "--not=Kestwick is",
      "--review-again",
      "--reviewer",
      REVIEWER,
    ),
    assertRead,
  },
  "subject remove": {
    ...inRun("subject", "remove", "kestwick", "--reviewer", REVIEWER),
    assertRead,
  },
  plan: inRun("plan", "--sessions", "2"),
  "engine add": inRun("engine", "add", "openai", "--per-minute", "5"),
  "engine key": { ...inRun("engine", "key", "openai", "--secret-file", "key.txt"), ...KEY_STORED },
  "engine forget": command(["engine", "forget", "xai"]),
  "engine remove": inRun("engine", "remove", "openai"),
});
