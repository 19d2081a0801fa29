// The manual and the tests must keep up with the rules that the program lists.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { GEOLOOP, ROOT } from "../support/sandbox.mjs";

const read = (...names) => fs.readFileSync(path.join(ROOT, ...names), "utf8");
const RULES = JSON.parse(execFileSync(GEOLOOP, ["describe", "--json"])).program.rules;
assert.ok(RULES.includes("schema"));

test("docs/reference/formats.md explains every rule", () => {
  const manual = read("docs/reference/formats.md");
  assert.deepEqual(
    RULES.filter((rule) => !manual.includes(`\`${rule}\``)),
    [],
  );
});

test("every rule is named in a test", () => {
  const names = fs.readdirSync(path.join(ROOT, "tests"), { recursive: true });
  const tests = names
    .filter((name) => name.endsWith(".test.mjs"))
    .map((name) => read("tests", name))
    .join("");
  assert.deepEqual(
    RULES.filter((rule) => !new RegExp(`"${rule}"|  ${rule}: \\[`).test(tests)),
    [],
  );
});
