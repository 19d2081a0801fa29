import assert from "node:assert/strict";
import { testEveryCase } from "../support/matrix-tests.mjs";
import { scenario } from "../support/sandbox.mjs";
import { workbenchCases } from "../support/write-cases.mjs";

testEveryCase(workbenchCases);

scenario("every page that takes a form is in the table", (box) => {
  const lastWord = (path) => /^(?:\/run\/\w+)?\/([^/?]*)/.exec(path)[1];
  // A job's form only stops it. Sessions need a team, and are written as its people are.
  const others = ["/job", "/sign-in", "/sign-out"];
  const { routes } = box.accepts(["describe"]).program;
  const posted = routes.filter(({ path, post }) => post && !others.includes(path));
  assert.deepEqual(
    new Set(posted.map(({ path }) => lastWord(path))),
    new Set(Object.values(workbenchCases({})).map(({ address }) => lastWord(address))),
  );
});
