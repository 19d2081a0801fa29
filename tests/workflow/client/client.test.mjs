import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { acceptSuggestions, capture, OFFERS_BRINDLE } from "../../support/cycle.mjs";
import { readState } from "../../support/disk.mjs";
import { assertShows, findProblem, ROOT, scenario, WITH_PANEL } from "../../support/sandbox.mjs";

const ACME = ["--dir", "acme"];
const show = (box, dir = "acme") => box.accepts(["client", "show", "--dir", dir]);
const dirs = (box, dir) => show(box, dir).runs.map((run) => run.dir);
const copy = (box, from, to) => fs.cpSync(box.path(from), box.path(to), { recursive: true });
const adopt = (...args) => ["client", "adopt", ...args, ...ACME];

function move(box, from, to) {
  fs.mkdirSync(path.dirname(box.path(to)), { recursive: true });
  fs.renameSync(box.path(from), box.path(to));
}

function startClient(box) {
  box.accepts(["client", "new", "Brindle", ...ACME]);
  box.accepts(["init", "--dir", "acme/march", ...WITH_PANEL]);
  box.accepts(["init", "--dir", "acme/april"]);
}

function startDelta(box, dir, domain) {
  const panel = `${domain}.json`;
  const brand = ["--brand", "Delta", "--domain", domain];
  box.accepts(["panel", "new", box.write("q.txt", "Which one?\n"), ...brand, "--out", panel]);
  return box.accepts(["init", "--dir", dir, "--panel", panel]);
}

scenario("a run joins the client that it is started in, or from", (box) => {
  box.accepts(["client", "new", "Brindle", ...ACME]);
  box.refuses(["status", ...ACME], { rule: "input-missing", shows: "has no run yet" });
  box.refuses(["client", "new", "Other", ...ACME], { rule: "output-exists" });
  box.accepts(["init", "--dir", "acme/march", ...WITH_PANEL]);
  box.accepts(["subject", "add", "Kestwick", "--domain", "kestwick.example", ...ACME]);
  box.accepts(["init", "--dir", "acme/april"]);
  box.accepts(["init", "--dir", "may", "--from", "acme"]);
  box.accepts(["init", "--dir", "june", "--from", "may"]);
  assert.deepEqual(dirs(box), ["march", "april", "../may", "../june"]);
  assert.equal(box.readJson("june/subjects.json")[1].name, "Kestwick");
  assert.equal(show(box, "june").id, show(box).id);
  box.refuses(["init", ...ACME], { rule: "output-exists", shows: "is a client" });
  box.refuses(["init", "--dir", "acme/april"], { rule: "output-exists" });

  findProblem(startDelta(box, "acme/delta", "delta.example"), { shows: "does not join" });
  assert.equal(dirs(box).length, 4);
});

scenario("a client stands for its latest run", (box) => {
  startClient(box);
  capture(box, OFFERS_BRINDLE, { dir: "acme/march" });
  capture(box, OFFERS_BRINDLE, { dir: "acme/april", at: "2024-04-04T09:00:00Z" });
  for (const dir of ["acme/march", "acme"]) acceptSuggestions(box, dir);
  assert.equal(box.readRecords("acme/april/observations.jsonl").length, 1);
  const inside = { cwd: box.path("acme") };
  assert.match(box.accepts(["report"], inside).out, /^april\/reports\//);
  assert.match(box.accepts(["compare", "acme/march", "acme"]).out, /^acme\/april\//);
  assert.match(box.accepts(["trend", "acme"]).out, /^acme\/april\//);
  assert.equal(box.accepts(["verify", "acme"]).checked.captures, 1);
  assert.equal(box.accepts(["verify"], inside).checked.captures, 1);
  box.accepts(["panel", "check", "acme"]);
  box.accepts(["export", "acme", "--format", "csv", "--out", "tables"]);

  move(box, "acme/march", "acme/2024/spring/first");
  move(box, "acme", "clients/renamed");
  assert.deepEqual(dirs(box, "clients/renamed"), ["2024/spring/first", "april"]);
  assert.deepEqual(show(box, "clients/renamed").problems, []);
  box.accepts(["compare", "--dir", "clients/renamed"]);
});

scenario("a cycle that is moved out is missing until it is adopted or forgotten", (box) => {
  startClient(box);
  move(box, "acme/april", "away");
  assert.equal(show(box).runs[1].missing, true);
  box.refuses(["status", ...ACME], { rule: "cycle-missing", shows: "geoloop client adopt" });
  box.accepts(adopt("away"));
  assert.deepEqual(dirs(box), ["march", "../away"]);
  box.accepts(["panel", "diff", "--dir", "away"]);
  box.remove("away");
  box.refuses(["client", "forget", "awy", ...ACME], { shows: 'Did you mean "away"' });
  box.accepts(["client", "forget", "away", ...ACME]);
  assert.deepEqual(dirs(box), ["march"]);
});

scenario("a copy is not a cycle, and never takes one's place unnoticed", (box) => {
  startClient(box);
  copy(box, "acme/april", "acme/a backup");
  findProblem(box.accepts(adopt()), { rule: "cycle-copy" });
  box.refuses(adopt("acme/a backup"), { rule: "client-mismatch", shows: "copy of the cycle" });
  assert.deepEqual(dirs(box), ["march", "april"]);

  move(box, "acme/april", "acme/renamed");
  box.refuses(["status", ...ACME], { rule: "cycle-missing", shows: "are copies" });
  box.accepts(adopt());
  assert.deepEqual(dirs(box), ["march", "renamed"]);

  move(box, "acme/renamed", "away");
  findProblem(box.accepts(["status", ...ACME]), { rule: "cycle-copy" });
  box.accepts(adopt("acme/a backup"));
  assert.deepEqual(box.accepts(["status", ...ACME]).problems, []);
});

scenario("adopting released runs mends their chain, and changes none of their files", (box) => {
  const released = path.join(ROOT, "tests/store/formats/geoloop-run-1");
  copy(box, `${released}/march`, "acme/z renamed");
  copy(box, `${released}/april`, "acme/april");
  box.refuses(["panel", "diff", "--dir", "acme/april"], { rule: "cycle-missing" });
  const before = readState(box.path("acme"));
  assert.equal(box.accepts(adopt()).name, "Brindle");
  const written = box.read("acme/client.json");
  box.accepts(adopt("acme/april"));
  assert.equal(box.read("acme/client.json"), written);
  const after = readState(box.path("acme"));
  after.delete("client.json");
  assert.deepEqual(after, before);
  move(box, "acme/z renamed", "acme/old/march");
  assert.deepEqual(dirs(box), ["old/march", "april"]);
  box.accepts(["compare", ...ACME]);
  box.accepts(["verify", ...ACME]);
});

scenario("two brands called Delta stay two clients", (box) => {
  startDelta(box, "all/air", "air.example");
  startDelta(box, "all/taps", "taps.example");
  const mismatch = { rule: "client-mismatch", shows: "taps.example" };
  box.refuses(["client", "adopt", "--dir", "all"], mismatch);
  assert.deepEqual(box.list("all"), ["air", "taps"]);
  for (const name of ["air", "taps"])
    box.accepts(["client", "adopt", `all/${name}`, "--dir", `clients/${name}`]);
  const [air, taps] = box.accepts(["client", "list"]).clients;
  assert.deepEqual([air.name, taps.name, air.dir], ["Delta", "Delta", "clients/air"]);
  assert.notEqual(air.id, taps.id);

  const merge = ["client", "adopt", "all/taps", "--other-brand", "--dir", "clients/air"];
  box.refuses(merge, { shows: "belongs to the client" });
  box.accepts(["client", "forget", "taps", "--dir", "clients/taps"]);
  assert.equal(box.accepts(merge).runs.length, 2);
});

scenario("a run brings its history, in which a renamed run is found again", (box) => {
  box.accepts(["init", "--dir", "one", ...WITH_PANEL]);
  box.accepts(["init", "--dir", "two", "--from", "one"]);
  box.accepts(["init", "--dir", "three", "--from", "two"]);
  move(box, "one", "renamed");
  box.accepts(["panel", "diff", "--dir", "two"]);
  box.accepts(adopt("two"));
  assert.deepEqual(dirs(box), ["../renamed", "../two", "../three"]);
  box.refuses(["client", "adopt", "--dir", "other"], { shows: "holds none" });
  assert.equal(box.has("other"), false);
});

scenario("client.json keeps what a user adds, and is never rewritten when unreadable", (box) => {
  startClient(box);
  const client = box.readJson("acme/client.json");
  client.contact = { name: "Accounts" };
  client.runs[0].note = "Pilot";
  box.write("acme/client.json", client);
  box.accepts(["init", "--dir", "acme/may"]);
  const kept = box.readJson("acme/client.json");
  assert.deepEqual([kept.contact, kept.runs[0].note], [client.contact, "Pilot"]);

  box.write("acme/client.json", { ...kept, format: "geoloop-client/2" });
  const newer = box.read("acme/client.json");
  for (const command of [adopt(), ["init", "--dir", "acme/june"], ["status", ...ACME]])
    box.refuses(command, { rule: "run-format", shows: "Update geoloop" });
  assert.equal(box.read("acme/client.json"), newer);
  findProblem(box.accepts(["panel", "diff", "--dir", "acme/may"]), { rule: "cycle-left-out" });
});

scenario("a run that was listed and never appeared is not a cycle", (box) => {
  startClient(box);
  const client = box.readJson("acme/client.json");
  client.runs.push({ id: "never", dir: "may", pending: true });
  box.write("acme/client.json", client);
  assertShows(box.exits(0, ["client", "show", ...ACME]).stdout, "2 cycles", "april");
  box.accepts(["init", "--dir", "acme/may"]);
  assert.doesNotMatch(box.read("acme/client.json"), /never|pending/);
});
