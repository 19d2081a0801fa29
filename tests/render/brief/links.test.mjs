import assert from "node:assert/strict";
import { importHistory } from "../../support/tracked-history.mjs";
import { sees, workbenchScenario } from "../../support/workbench.mjs";

workbenchScenario(
  "a span's change and the order of mention open their answers",
  async (box, serve) => {
    // Each end of the span lacks other answers, and on one engine alone. That leaves 18 pairs.
    const answer = ({ question, engine, cycle }) =>
      engine === "Perplexity" && question === cycle
        ? null
        : question < 3
          ? ["Quillfern", "Inkmoss"]
          : question < 4 + 2 * cycle
            ? ["Inkmoss", "Quillfern"]
            : ["Inkmoss"];
    importHistory(box, answer, { engines: ["ChatGPT", "Perplexity"], questions: 10, cycles: 3 });
    const [first, , last] = box.readJson("client/client.json").runs.map(({ dir }) => dir);
    const page = await (await serve(`client/${last}`)).open();
    const brief = new URL(`brief?basis=suggested&since=${first}`, page.url()).href;
    await page.goto(brief);
    const addresses = (part) => part.locator("a").evaluateAll((links) => links.map((a) => a.href));
    const [before, after] = await addresses(
      page.locator(".tiles > *", { hasText: "Points since" }),
    );
    const [named, read] = await addresses(page.locator("p", { hasText: "first tracked brand" }));
    const figuresAt = async (address, selector) => {
      await page.goto(address);
      return (await page.locator(selector).allInnerTexts()).map((text) => parseInt(text));
    };
    assert.deepEqual(await figuresAt(before, ".parts b"), [6, 12, 18]);
    assert.deepEqual(await figuresAt(after, ".parts b"), [14, 4, 18]);
    assert.deepEqual(await figuresAt(named, ".total"), [5]);
    assert.deepEqual(await figuresAt(read, ".total"), [19]);
    await page.goto(before.replaceAll(".k", ".x"));
    await sees(page, /can no longer find/);
  },
);
