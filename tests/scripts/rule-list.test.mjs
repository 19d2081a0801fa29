// src/base/rules.h is the one list of rules. The manual and the tests must keep up with it.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { ROOT } from "../support/sandbox.mjs";

const read = (...names) => fs.readFileSync(path.join(ROOT, ...names), "utf8");
const RULES = read("src/base/rules.h").match(/(?<=RULE\(\w+, ")[a-z-]+/g);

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
