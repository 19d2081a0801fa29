import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { testEveryCase } from "../support/matrix-tests.mjs";
import { ROOT } from "../support/sandbox.mjs";
import { workbenchCases } from "../support/write-cases.mjs";

testEveryCase(workbenchCases);

test("every page that takes a form is in the table", () => {
  const sources = fs
    .readdirSync(`${ROOT}/src/web/pages`)
    .map((name) => `${ROOT}/src/web/pages/${name}`);
  const code = sources.map((name) => fs.readFileSync(name, "utf8")).join("");
  const posted = code.match(/(?<=const Route \w+ = \{\s*")[^"]*(?="[^}]*\.post)/g);
  const tried = Object.values(workbenchCases({})).map(
    ({ address }) => /^(?:\/run\/run)?\/([^/]*)/.exec(address)[1],
  );
  assert.deepEqual(new Set(posted), new Set(tried));
});
