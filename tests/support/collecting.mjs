// A run whose engines all point at a loopback server, and `collect` run beside that server.
import assert from "node:assert/strict";
import { once } from "node:events";
import fs from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { startRun } from "./commands.mjs";
import { IN_RUN } from "./cycle.mjs";
import { PANEL } from "./fixtures.mjs";
import { assertStatus, GEOLOOP, scenario } from "./sandbox.mjs";
import { startServiceServer } from "./service-server.mjs";
import { KEYS, MODEL } from "./services.mjs";

export const QUESTIONS = PANEL.prompts.length;
export const COLLECT = ["collect", ...IN_RUN, "--retry-delay", "1"];
export const WITH_KEYS = { env: KEYS };

const WITHOUT_MODEL = ["perplexity", "serpapi", "dataforseo"];

class Site {
  #servers = [];
  #children = [];

  constructor(box) {
    this.box = box;
  }

  async serve(panel = PANEL, tls) {
    this.#servers.push(await startServiceServer(panel, tls));
    return this.#servers.at(-1);
  }

  /** The command line that adds an engine, on the test's server unless `flags` name another. */
  adding(name, adapter, ...flags) {
    const usual = { "--base-url": this.server.baseUrl(adapter) };
    if (!WITHOUT_MODEL.includes(adapter)) usual["--model"] = MODEL;
    const rest = Object.entries(usual).filter(([flag]) => !flags.includes(flag));
    return ["engine", "add", name, "--adapter", adapter, ...rest.flat(), ...flags, ...IN_RUN];
  }

  /** Adds an engine named after its adapter. Every question is then due once, today. */
  engine(adapter, ...flags) {
    this.box.accepts(this.adding(adapter, adapter, ...flags));
    this.plan("--sessions", "1", "--days", "1");
  }

  plan(...flags) {
    this.box.accepts(["plan", ...IN_RUN, ...flags]);
  }

  /** Starts a program without blocking the server. `ended` gives its status and output. */
  launch(program, args, options = WITH_KEYS) {
    const child = this.box.launch(program, args, options);
    const output = { stdout: "", stderr: "" };
    for (const name of ["stdout", "stderr"])
      child[name].setEncoding("utf8").on("data", (text) => (output[name] += text));
    this.#children.push(child);
    const ended = once(child, "close").then(([status, signal]) => ({ status, signal, ...output }));
    return { child, output, ended };
  }

  async exits(status, args, options) {
    const result = await this.launch(GEOLOOP, args, options).ended;
    assertStatus(result, status, `geoloop ${args.join(" ")}`);
    return result;
  }

  async answers(status, args, options) {
    return JSON.parse((await this.exits(status, [...args, "--json"], options)).stdout);
  }

  collect(status = 0, ...flags) {
    return this.answers(status, [...COLLECT, ...flags]);
  }

  get captures() {
    return this.box.has("run/captures.jsonl") ? this.box.readRecords("run/captures.jsonl") : [];
  }

  get failures() {
    return this.captures.filter(({ outcome }) => outcome !== "answered");
  }

  /** Resolves once that many captures are committed. */
  async filed(count) {
    const { box } = this;
    const lines = () => box.read("run/captures.jsonl").split("\n").length - 1;
    await until(
      () =>
        box.has("run/captures.jsonl") && lines() >= count && !box.has("run/captures.jsonl.pending"),
    );
  }

  /** All that the run's files hold, as one text. */
  get everything() {
    return fs
      .readdirSync(this.box.path("run"), { recursive: true })
      .filter((name) => fs.statSync(this.box.path(`run/${name}`)).isFile())
      .map((name) => this.box.read(`run/${name}`))
      .join("\n");
  }

  assertAnsweredOnce(samples) {
    const answered = this.captures.filter(({ outcome }) => outcome === "answered");
    const keys = answered.map((item) => `${item.surface} ${item.promptId} ${item.sessionNumber}`);
    assert.equal(keys.length, samples, JSON.stringify(this.failures.map(({ reason }) => reason)));
    assert.equal(new Set(keys).size, samples);
    assert.equal(new Set(answered.map(({ sessionId }) => sessionId)).size, samples);
  }

  close() {
    for (const child of this.#children) child.kill("SIGKILL");
    for (const server of this.#servers) server.close();
    const complaints = this.#servers.flatMap((server) => server.complaints);
    assert.deepEqual(complaints.slice(0, 3), []);
  }
}

export async function until(condition) {
  while (!condition()) await sleep(10);
}

/** A test with a new run and a server, which must have refused no request by the end. */
export function collecting(name, body, panel = PANEL) {
  scenario(name, async (box) => {
    const site = new Site(box);
    try {
      box.write("questions.json", panel);
      startRun(box);
      site.server = await site.serve(panel);
      await body(site, site.server, box);
    } finally {
      site.close();
    }
  });
}
