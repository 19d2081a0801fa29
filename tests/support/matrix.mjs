// Spoils each file operation of one way of writing, and checks what is left.
//
// GEOLOOP_FAULTS=all tries every operation with every fault. Otherwise two kills and one error are
// tried, spread evenly, and only the error under a sanitizer.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { isDeepStrictEqual } from "node:util";
import { Disk, readState, writeState } from "./disk.mjs";
import { PRELOAD } from "./faults.mjs";
import { blank, MARKER, meaningOf, recordsOf, settle } from "./meaning.mjs";
import { GEOLOOP } from "./sandbox.mjs";
import { runCommand } from "./writers.mjs";

const EVERY_FAULT = process.env.GEOLOOP_FAULTS === "all";
const SANITIZED = /sanitize/.test(path.basename(path.dirname(GEOLOOP)));
const KINDS = ["kill", "eio", "enospc", "unreadable"];

const COUNTED = {
  captures: "captures.jsonl",
  observations: "observations.jsonl",
  actionSteps: "actions.jsonl",
  amendments: "amendments.jsonl",
};

function fingerprint(state) {
  const hash = createHash("sha1");
  for (const name of [...state.keys()].sort())
    hash.update(blank(`${name}\0${state.get(name)?.toString("latin1")}\0`));
  return hash.digest("hex");
}

/** `count` numbers from 1 to `total`, which `shift` moves along. */
function spread(total, count, shift) {
  const step = Math.max(total / count, 1);
  const length = Math.min(total, count);
  return Array.from({ length }, (_, i) => 1 + Math.floor(step * (i + (step > 1 ? shift : 0))));
}

function assertSame(found, wanted, fault) {
  const names = Object.keys({ ...found, ...wanted });
  const differing = names.filter((name) => found[name] !== wanted[name]);
  assert.ok(!differing.length, `${fault}: ${differing}`);
}

export class Matrix {
  counts = { operations: 0, faults: 0, powerCuts: 0, states: 0 };
  #checked = new Set();
  #meanings = new WeakMap();

  /** `writer` is a row of write-cases.mjs, and `start` the state before it. */
  constructor(box, writer, start) {
    Object.assign(this, { box, writer, start, world: box.path("world") });
    this.env = {
      ...PRELOAD,
      FAULT_UNDER: box.folder,
      FAULT_WHILE: box.path("armed"),
      FAULT_DISK: box.path("disk"),
      TMPDIR: box.path("tmp"),
    };
    fs.mkdirSync(this.env.TMPDIR, { recursive: true });
  }

  #read(state, exactly) {
    return this.writer.meaning?.(state) ?? meaningOf(state, { exactly, ...this.writer.reading });
  }

  #mean(state) {
    if (!this.#meanings.has(state)) this.#meanings.set(state, this.#read(state));
    return this.#meanings.get(state);
  }

  /** Writes once from the starting state, and gives how it went and what it left. */
  async #attempt(env = {}) {
    const { box, world } = this;
    writeState(world, this.start);
    box.remove("armed");
    box.write("trace", "");
    const faulty = { ...this.env, FAULT_TRACE: box.path("trace"), ...env };
    const session = await this.writer.begin(box, world, faulty);
    try {
      const before = readState(world);
      const disk = new Disk(world, this.env.FAULT_DISK);
      box.write("armed", "");
      const outcome = await session.write();
      const trace = box.read("trace").split("\n").filter(Boolean);
      const left = { before, outcome, trace, disk, state: readState(world) };
      left.cuts = disk.statesAfterPowerCut();
      if (session.lasts && outcome === "failed" && env.FAULT_KIND !== "enospc")
        this.#assertCompleted(left.state, await session.write());
      return left;
    } finally {
      await session.end();
    }
  }

  #isWhole(state) {
    return isDeepStrictEqual(this.#mean(state), this.#mean(this.after));
  }

  #assertWholeOrAbsent(state, acknowledged) {
    if (acknowledged) assertSame(this.#mean(state), this.#mean(this.after), "not all is there");
    else if (!this.#isWhole(state) && !this.writer.isStage?.(this.#mean(state)))
      assertSame(this.#mean(state), this.#mean(this.before), "neither whole nor absent");
  }

  /** Each run and bundle verifies, and geoloop reads in it what the markers mean. */
  async #assertOpens(state) {
    const files = settle(state);
    for (const name of Object.keys(files).filter((each) => state.has(each))) {
      if (!/(^|\/)run\.json$|\.zip$/.test(name) || this.writer.isDamaged?.(files)) continue;
      const folder = path.dirname(name);
      if (!name.endsWith(".zip") && this.#isUntouched(state, folder)) continue;
      const args = name.endsWith(".zip") ? [name] : ["--dir", folder];
      const { outcome, answer } = await runCommand(
        this.box,
        this.world,
        ["verify", ...args],
        this.env,
      );
      assert.equal(outcome, "done", JSON.stringify(answer.problems));
      if (name.endsWith(".zip")) continue;
      for (const [key, journal] of Object.entries(COUNTED))
        assert.equal(answer.checked[key], recordsOf(files[path.join(folder, journal)]).length, key);
      await this.writer.assertRead?.(this.box, this.world, files);
    }
  }

  #isUntouched(state, folder) {
    const own = (each) => [...each].filter(([name]) => path.dirname(name) === folder).sort();
    return isDeepStrictEqual(own(state), own(this.start));
  }

  /** After writing again, from `state`. */
  #assertCompleted(state, outcome) {
    const whole = this.#isWhole(state);
    assert.ok(outcome === "done" || (whole && outcome === "refused"), `again, it is ${outcome}`);
    if (whole && this.writer.repeats) return;
    const now = readState(this.world);
    assertSame(this.#read(now, true), this.#read(this.after, true), "again, it is not whole");
    const isOwed = (name) => !name.includes(".geoloop-tmp-") && name !== this.writer.mayLeave;
    assert.deepEqual(
      [...now.keys()].filter((name) => MARKER.test(name) && isOwed(name)),
      [],
    );
  }

  /** The state must be in place. */
  async #recover(state) {
    this.counts.states++;
    this.#checked.add(fingerprint(state));
    await this.#assertOpens(state);
    if (this.writer.once) return undefined;
    const session = await this.writer.begin(this.box, this.world, this.env);
    const outcome = await session.write().finally(() => session.end());
    this.#assertCompleted(state, outcome);
    return outcome;
  }

  async #check({ outcome, state, cuts, disk }, kind) {
    for (const each of [state, ...cuts]) this.#assertWholeOrAbsent(each, outcome === "done");
    this.counts.powerCuts += new Set(cuts.map(fingerprint)).size;
    /* What a second try finds already done, and says so, must outlast a power cut too. */
    if (kind === "kill" && (await this.#recover(state)) === "done" && !this.writer.repeats)
      for (const cut of disk.statesAfterPowerCut()) this.#assertWholeOrAbsent(cut, true);
    for (const each of EVERY_FAULT || this.writer.thorough ? [state, ...cuts] : [state]) {
      if (this.#checked.has(fingerprint(each))) continue;
      writeState(this.world, each);
      await this.#recover(each);
    }
  }

  async #spoil(kind, at, env) {
    let place = "";
    try {
      const left = await this.#attempt({ FAULT_KIND: kind, FAULT_AT: `${at}`, ...env });
      const struck = left.trace.indexOf("struck ");
      place = struck < 0 ? "none" : left.trace[struck - 1];
      const expected = struck < 0 ? ["done"] : kind === "kill" ? ["killed"] : ["done", "failed"];
      assert.ok(expected.includes(left.outcome), `it is ${left.outcome}`);
      this.counts.faults += struck >= 0 || kind === "short";
      await this.#check(left, kind);
    } catch (error) {
      throw new Error(`${kind} at ${at} (${place}): ${error.message}`, { cause: error });
    }
  }

  /** Writes undisturbed, which settles what "whole" means. Gives the file operations. */
  async rehearse() {
    const left = await this.#attempt();
    assert.equal(left.outcome, "done");
    Object.assign(this, { before: left.before, after: left.state });
    if (!this.writer.disposable)
      assert.notDeepEqual(this.#mean(this.after), this.#mean(this.before));
    for (const cut of left.cuts) this.#assertWholeOrAbsent(cut, true);
    this.counts.operations = left.trace.length;
    return left.trace;
  }

  /** No kill, and then each. `env` may take a sync away. */
  async killFromTheEnd(env) {
    for (let at = this.counts.operations + 1; at > 0; at--) await this.#spoil("kill", at, env);
  }

  async run() {
    await this.rehearse();
    const every = EVERY_FAULT || (this.writer.thorough && !SANITIZED);
    const kinds = every ? KINDS : SANITIZED ? ["eio"] : ["kill", "eio"];
    for (const [index, kind] of kinds.entries()) {
      const { length } =
        kind === "unreadable"
          ? (await this.#attempt({ FAULT_KIND: kind })).trace
          : { length: this.counts.operations };
      const whole = every || (kind === "eio" && this.writer.eachError && !SANITIZED);
      const few = kind === "kill" ? 2 : 1;
      for (const at of spread(
        length,
        whole ? (this.writer.most ?? length) : few,
        [0.7, 0.5, 0.25, 0][index],
      ))
        await this.#spoil(kind, at);
    }
    if (every) await this.#spoil("short", 0);
    return this.counts;
  }
}
