import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { ROOT } from "../../support/sandbox.mjs";
import { workbenchScenario } from "../../support/workbench.mjs";

const FOLDER = path.join(ROOT, "data/web");

workbenchScenario("each style and script is served under its name alone", async (_box, serve) => {
  const files = fs.readdirSync(FOLDER, { recursive: true }).filter((file) => path.extname(file));
  const names = files.map((file) => path.basename(file));
  assert.deepEqual(names, [...new Set(names)]);
  const bench = await serve();
  for (const file of files.filter((name) => !/\.html$|translations\.js$/.test(name))) {
    const { text } = await bench.request(`/assets/${path.basename(file)}`);
    assert.equal(text, fs.readFileSync(path.join(FOLDER, file), "utf8"), file);
  }
});
