// Runs each case of each C unit test program, so that all tests are counted in one place.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { assertStatus, GEOLOOP, ROOT, SANITIZER_ENV, scenario } from "./support/sandbox.mjs";

function listCases(program) {
  const listing = execFileSync(program, ["-l"], { encoding: "utf8", env: SANITIZER_ENV });
  const cases = listing.match(/(?<=^(?:# )?)\/.*/gm);
  assert.ok(cases, `${program} has no cases`);
  return cases;
}

const sources = fs.readdirSync(path.join(ROOT, "tests"), { recursive: true });
for (const source of sources.filter((name) => name.endsWith("_test.c"))) {
  const program = path.join(
    path.dirname(GEOLOOP),
    "tests",
    source.slice(0, -2).replaceAll("/", "_"),
  );
  for (const name of listCases(program))
    scenario(`${source} ${name}`, (box) => assertStatus(box.spawn(program, ["-p", name]), 0));
}
