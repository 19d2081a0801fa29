import assert from "node:assert/strict";
import { FAILED, march, may, MENTIONED } from "../../support/fixtures.mjs";
import { forBoth, readTable, runWith } from "../../support/runs.mjs";
import { scenario, WITH_PANEL } from "../../support/sandbox.mjs";

scenario("the dashboard has each cycle, brand, engine and topic once", (box) => {
  runWith(
    box,
    "march",
    march(
      ...forBoth(1, "offered", "named"),
      { ...MENTIONED, promptId: "learn-1", model: "house-2" },
      { promptId: "achat-1" },
    ),
  );
  runWith(box, "may", may({}, { ...FAILED, surface: "gemini" }), "march");
  const exported = (...args) => {
    box.remove("out");
    box.accepts(["export", "--format", "csv", "--out", "out", ...args]);
    return readTable(box, "out/dashboard.csv");
  };
  const rows = exported("may");
  assert.deepEqual(
    rows.map((row) => Object.values(row).join()),
    [
      "march,2024-03-04,Brindle,Perplexity,trades,reviewed,2,2,1,1,2,0,1,0,0",
      "march,2024-03-04,Brindle,Perplexity,shops,reviewed,1,0,1,0,1,0,1,0,0",
      "march,2024-03-04,Kestwick,Perplexity,trades,reviewed,1,1,1,0,1,0,0,0,0",
      "march,2024-03-04,Kestwick,Perplexity,shops,reviewed,,,,,,,0,0,0",
      "may,2024-05-06,Brindle,Perplexity,trades,reviewed,1,0,1,0,1,0,1,0,0",
      "may,2024-05-06,Brindle,Perplexity,shops,reviewed,,,,,,,1,0,0",
      "may,2024-05-06,Brindle,Gemini,trades,reviewed,,,,,,,1,0,0",
      "may,2024-05-06,Brindle,Gemini,shops,reviewed,,,,,,,1,0,0",
    ],
  );
  assert.deepEqual([rows[0].Mentioned, rows[0].Recommended, rows[0].Cited], ["2", "1", "0"]);
  assert.deepEqual(exported("may", "march"), rows);
  box.write("bare.jsonl", march(MENTIONED));
  assert.equal(exported("--input", "bare.jsonl", ...WITH_PANEL)[0].Mentioned, "1");
  assert.equal(readTable(box, "out/observations.csv")[0].sessionId, "session-1");
});
