// Many processes, and every thread that geoloop starts. This file also runs under ThreadSanitizer.
import assert from "node:assert/strict";
import { collecting, QUESTIONS } from "../support/collecting.mjs";
import { compare, report, validate } from "../support/commands.mjs";
import {
  acceptSuggestions,
  capture,
  IN_RUN,
  MARCH,
  OFFERS_BRINDLE,
  SIGNED,
} from "../support/cycle.mjs";
import { observation, PLANS_URL } from "../support/fixtures.mjs";
import { copyFullRun } from "../support/full-run.mjs";
import { generate } from "../support/generated.mjs";
import { GEOLOOP, scenario } from "../support/sandbox.mjs";
import { serverError } from "../support/service-server.mjs";
import { KEYS } from "../support/services.mjs";
import { Workbench } from "../support/workbench.mjs";

const BATCH = 150;
const WRITERS = [0, 1, 2, 3];

const start = async (box, ...args) =>
  JSON.parse((await box.start(GEOLOOP, [...args, "--json"])).stdout);

/** Imports a batch, then files an answer and a failure, and voids the failure. */
async function write(box, writer) {
  const batch = Array.from({ length: BATCH }, (_, index) =>
    observation(`${writer}-${index}`, { evidenceRefs: [PLANS_URL] }),
  );
  await start(box, "import", "--input", box.write(`${writer}.jsonl`, batch), ...IN_RUN);
  const filing = ["capture", "--prompt=learn-1", "--surface=gemini", `--at=${MARCH}`, ...IN_RUN];
  await start(box, ...filing, box.write(`${writer}.md`, `${OFFERS_BRINDLE} ${writer}`));
  await start(box, ...filing, "--outcome=failed", `--reason=Writer ${writer}`);
  const line = box.read("run/captures.jsonl").match(`.*"Writer ${writer}".*`)[0];
  await start(box, "void", JSON.parse(line).id, ...SIGNED, ...IN_RUN);
}

function assertWhole({ checked }) {
  assert.equal((checked.observations - checked.observationsWithCapture) % BATCH, 0);
  /* The run starts with five, and a failure is voided together with its two observations. */
  assert.equal((checked.amendments - 5) % 3, 0);
}

const READERS = [
  async (box) => assertWhole(await start(box, "verify", ...IN_RUN)),
  async (box) => {
    const { out } = await start(box, "report", ...IN_RUN, "--format=json");
    assert.equal((box.readJson(`${out}/report.json`).totals.valid - 4) % BATCH, 0);
  },
  async (box) => {
    const made = await start(box, "bundle", ...IN_RUN);
    assertWhole(made);
    // Evidence that was filed after the snapshot is hashed, but stays out of the bundle.
    const later = made.unchecked.filter(({ reason }) => reason.startsWith("no record cites it"));
    assert.deepEqual((await start(box, "verify", made.out)).checked, {
      ...made.checked,
      evidenceFiles: made.checked.evidenceFiles - later.length,
    });
  },
];

scenario("among many writers, readers and bundles see each change whole", async (box) => {
  copyFullRun(box);
  let writing = true;
  const written = Promise.all(WRITERS.map((writer) => write(box, writer)));
  const reading = READERS.map(async (read) => {
    do await read(box);
    while (writing);
  });
  await Promise.all([written.finally(() => (writing = false)), ...reading]);
  const { checked } = box.accepts(["verify", ...IN_RUN]);
  assert.deepEqual(
    [checked.captures, checked.observations, checked.amendments],
    [3 + WRITERS.length, 6 + BATCH * WRITERS.length, 5 + 3 * WRITERS.length],
  );
});

scenario("the reader's threads, on sound and on faulty journals", (box) => {
  const [before, after] = [0, 1].map((cycle) =>
    generate(box, { records: 900, answerLength: 2000, cycle }),
  );
  box.accepts([...compare(box, before, after), "--threads", "4"]);
  assert.equal(box.readJson("out/comparison.json").totals.after.attempts, 900);
  const faulty = [...before, ...after].map((record) => ({ ...record, market: "ZZ" }));
  assert.ok(box.answers(1, [...validate(box, faulty), "--threads", "4"]).truncated);
});

scenario("the threads that read a report's answers", (box) => {
  const records = generate(box, { records: 300, answerLength: 300 });
  for (const [index, record] of records.entries())
    if (record.rawResponse && index % 2) record.rawResponse += " It costs ~~20~~ ~15 euros.";
  box.accepts([...report(box, records), "--threads", "4"]);
  assert.equal(box.readJson("out/report.json").totals.attempts, 300);
});

function engineWithFailures(site, server) {
  site.engine("chat", "--concurrency", "8");
  site.plan("--sessions", "5");
  server.script = () => (server.requests.length === 7 ? serverError() : undefined);
}

collecting("the collector files on one thread while it asks on another", async (site, server) => {
  engineWithFailures(site, server);
  await site.collect();
  site.assertAnsweredOnce(5 * QUESTIONS);
});

collecting("the workbench collects while pages are read and saved", async (site, server, box) => {
  engineWithFailures(site, server);
  const bench = await new Workbench().start(box, "run", KEYS, {});
  const send = async (path, form) => {
    const { status, text } = await bench.request(`/run/run/${path}`, { form });
    assert.equal(status, form ? 303 : 200, text);
    return text;
  };
  try {
    await send("", { do: "collect" });
    await send("", { do: "subject", name: "Kestwick", domain: "kestwick.example" });
    do await Promise.all(["collecting", "review", "answers", "report"].map((path) => send(path)));
    while (!(await send("")).includes('id="collected"'));
  } finally {
    await bench.stop();
  }
  site.assertAnsweredOnce(5 * QUESTIONS);
  box.accepts(["verify", ...IN_RUN]);
});

scenario("the workbench serves many tabs of two runs, and stops some", async (box) => {
  copyFullRun(box);
  box.accepts(["init", "--dir", "next", "--from", "run"]);
  capture(box, OFFERS_BRINDLE, { dir: "next", at: "2024-04-04T09:00:00Z" });
  acceptSuggestions(box, "next");
  const bench = await new Workbench().start(box, ".", {}, {});
  const pages = ["", "answers?q=brindle", "review", "actions", "report", "trend", "brief"];
  const paths = ["run", "next"].flatMap((run) => pages.map((page) => `/run/${run}/${page}`));
  const expect = async (statuses, path, options) => {
    const { status, text, headers } = await bench.request(path, options);
    assert.ok(statuses.includes(status), `${path} gave ${status}: ${text}`);
    return headers.location;
  };
  const stop = async (path) => {
    const headers = { "sec-fetch-mode": "navigate", prefer: "wait=0" };
    const address = await expect([200, 303], `${path}?stopped=yes`, { headers });
    if (!address) return;
    await expect([303], `/job/${address.split("job=")[1]}`, { form: { do: "stop" } });
    await expect([200, 409], address);
  };
  const rival = (name) => ({ form: { do: "subject", name, domain: `${name}.example` } });
  try {
    await Promise.all([
      ...["/", ...paths, ...paths].map((path) => expect([200], path)),
      ...["harrowby", "lindell"].map((name) => expect([303], "/run/run/", rival(name))),
      ...["en", "fr"].map((lang) => expect([303], "/run/next/comparison", { form: { lang } })),
      ...["/run/run/", "/run/run/report", "/run/next/brief"].map(stop),
    ]);
  } finally {
    await bench.stop();
  }
  assert.match(box.read("run/subjects.json"), /harrowby[^]*lindell|lindell[^]*harrowby/);
  box.accepts(["verify", ...IN_RUN]);
});
