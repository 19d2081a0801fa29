// Far past each limit, the refusal fits in less memory than the input, and in little processor time.
import assert from "node:assert/strict";
import fs from "node:fs";
import { validateFile } from "../support/commands.mjs";
import { IN_RUN, capturing, startCycle } from "../support/cycle.mjs";
import {
  GEOLOOP,
  SANITIZER_ENV,
  assertStatus,
  findProblem,
  scenario,
} from "../support/sandbox.mjs";
import { zip } from "../support/zip.mjs";

const MEGABYTES = 256;
const SECONDS = 5;

/** An instrumented build is several times as slow, and ASan reserves more addresses than any ulimit allows. */
const CAPS = /__asan_init|__gcov_init/.test(fs.readFileSync(GEOLOOP, "latin1"))
  ? `ulimit -t ${SECONDS * 6}`
  : `ulimit -t ${SECONDS} -d ${MEGABYTES * 1024}`;

function underCaps(box, status, args) {
  const env = { ASAN_OPTIONS: `${SANITIZER_ENV.ASAN_OPTIONS}:hard_rss_limit_mb=${MEGABYTES * 4}` };
  const script = `${CAPS} && exec "$@" --json </dev/zero`;
  const result = box.spawn("bash", ["-c", script, "-", GEOLOOP, ...args], { env });
  assertStatus(result, status);
  return JSON.parse(result.stdout);
}

/** A sparse file that is larger than the cap. */
function huge(box, start, end = "", megabytes = MEGABYTES) {
  fs.truncateSync(box.path(box.write("in", start)), (megabytes + 1) * 2 ** 20);
  fs.appendFileSync(box.path("in"), end);
  return "in";
}

const manyObjects = () => `"a":[${"{},".repeat(4_000_000)}{}]`;
const strangers = () => Array.from({ length: 500_000 }, (_, index) => `"observedA${index}":0`);

const validate = (file) => [...validateFile(file), "--threads", "2"];
const paste = (box, file) => [...capturing(box, null), file];
const fileExport = (file) => ["capture", ...IN_RUN, "--from", "chatgpt-export", file];
const importSheet = (file) => ["review", "import", file, "--reviewer", "Zoé", ...IN_RUN];
const makePanel = (file) => ["panel", "new", file, "--brand", "Brindle", "--domain", "b.example"];

/** Rows of [what the message shows, the command]. */
const REFUSED = {
  "a huge line": ["16 MiB", (box) => validate(huge(box, '{"id":"'))],
  "a huge indented record": ["16 MiB", (box) => validate(huge(box, '[\n{"id":"', '"}\n]'))],
  "deep nesting": [
    "64",
    (box) => validate(box.write("in", `{"a":${"[".repeat(900_000)}${"]".repeat(900_000)}}`)),
  ],
  "a record of many values": [
    "1,000,000",
    (box) => validate(box.write("in", `{${manyObjects()}}`)),
  ],
  "an endless panel": ["16 MiB", () => ["init", "--dir", "other", "--panel", "-"]],
  "an endless list of questions": ["16 MiB", () => makePanel("-")],
  "too many questions": ["100,000", (box) => makePanel(box.write("in", "Why?\n".repeat(500_000)))],
  "a review sheet past the limit": [
    "1024 MiB",
    (box) => importSheet(huge(box, "record\n", "", 1024)),
  ],
  "a review sheet of one huge line": ["16 MiB", (box) => importSheet(huge(box, "record"))],
  "an endless paste": ["32 MiB", (box) => paste(box, "-")],
  "a huge screenshot": [
    "32 MiB",
    (box) => capturing(box, "Hi", { screenshot: huge(box, "GIF89a") }),
  ],
  "a long answer": ["2 MB", (box) => paste(box, box.write("in", "[a\n".repeat(3_000_000)))],
  "deep HTML": ["400", (box) => paste(box, box.write("in", "<div>".repeat(2_000_000)))],
  "a reply of many values": [
    "1,000,000",
    (box) => paste(box, box.write("in", `{${manyObjects()}}`)),
  ],
  "a ZIP that unpacks to too much": [
    "8 GB",
    (box) =>
      fileExport(box.write("in", zip({ "conversations.json": "[]" }, { claimedSize: 2 ** 40 }))),
  ],
};

for (const [name, [shows, command]] of Object.entries(REFUSED))
  scenario(`${name} is refused within the caps`, (box) => {
    startCycle(box);
    findProblem(underCaps(box, 1, command(box)), { rule: "limit", shows });
    assert.deepEqual(box.readRecords("run/captures.jsonl"), []);
  });

scenario("half a million misspelt members are refused within the caps", (box) => {
  const answer = underCaps(box, 1, validate(box.write("in", `{${strangers()}}`)));
  findProblem(answer, { rule: "schema", shows: 'Did you mean "observedAt"?' });
});

const OUTSIZE = {
  bytes: (box) => huge(box, '[{"mapping":"', '"},{"mapping":{}}]'),
  values: (box) =>
    box.write("in", zip({ "conversations.json": `[{${manyObjects()}},{"mapping":{}}]` })),
};

for (const [name, write] of Object.entries(OUTSIZE))
  scenario(`a conversation of too many ${name} is passed over within the caps`, (box) => {
    startCycle(box);
    const answer = underCaps(box, 0, fileExport(write(box)));
    findProblem(answer, { rule: "export-skipped", shows: ["64 MB", "1,000,000 values"] });
    assert.equal(answer.conversations, 1);
  });
