import assert from "node:assert/strict";
import { assertHas } from "../support/expect.mjs";
import { march, may, MENTIONED } from "../support/fixtures.mjs";
import { forBoth, pagesOf, runWith } from "../support/runs.mjs";
import { assertShows, findProblem } from "../support/sandbox.mjs";
import { workbenchScenario } from "../support/workbench.mjs";

const LATE = { observedAt: "2024-05-06T09:00:00Z", reviewedAt: "2024-05-08T09:00:00Z" };
const SAID = "leaves out 2 late answers";

workbenchScenario(
  "late answers refuse a comparison, which can leave them out",
  async (box, serve) => {
    const late = [...forBoth(9, "named", "", LATE), { ...LATE, promptId: "buy-2" }];
    runWith(box, "march", march({}, ...late));
    runWith(box, "may", may(MENTIONED, { promptId: "buy-2" }), "march");
    const compare = ["compare", "march", "may"];
    box.refuses(compare, { rule: "period-overlap", shows: "--leave-out-late" });
    const { json, md } = pagesOf(box, [...compare, "--leave-out-late"]);
    assertHas(json, {
      totals: { before: { valid: 1, lateLeftOut: 2 } },
      summary: [{ pairedQuestions: 1, mention: { before: 0, after: 1 } }],
      unmatched: [{ period: "after", promptId: "buy-2" }],
      unpaired: [],
    });
    assertShows(md, SAID);
    box.refuses(["compare", "may", "march", "--leave-out-late"], { rule: "period-overlap" });

    const reported = box.accepts(["report", "--dir", "may"]);
    findProblem(reported, { rule: "cycle-left-out", shows: SAID });
    assertShows(box.read(`${reported.out}/report.md`), SAID);

    const bench = await serve(".");
    const follow = async (path, words) => {
      const { text } = await bench.request(path);
      return text.match(new RegExp(`href="([^"]*)">${words}`))[1].replace(/&amp;|&#38;/g, "&");
    };
    const address = await follow("/run/may/comparison", "Leave out the late answers");
    assertShows((await bench.request(address)).text, SAID);
    assert.equal(await follow("/run/may/report", "Compare"), address);
    const saved = await bench.request(address, { form: { save: "yes" } });
    assert.equal(saved.headers.location, address);
  },
);
