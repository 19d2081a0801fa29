// What the Markdown, the HTML and the terminal must say.
import assert from "node:assert/strict";
import { compare, report, usePanel } from "../../support/commands.mjs";
import { control, FAILED, march, may, MENTIONED, PANEL } from "../../support/fixtures.mjs";
import { assertShows, scenario } from "../../support/sandbox.mjs";

const ZERO_PERCENT = /(?<![\d.])0(\.0)?\s?%/;
const ONE_OF_THREE = /\b1\s?(\/|of)\s?3\b/;
const withoutMarkup = (html) => html.replace(/<(style|script)[^]*?<\/\1>|<[^>]*>/g, " ");

function render(box, args) {
  const terminal = box.exits(0, args).stdout;
  const read = (ending) => box.read(`out/${box.list("out").find((name) => name.endsWith(ending))}`);
  const markdown = read(".md");
  const pages = [markdown, withoutMarkup(read(".html"))];
  return { markdown, terminal, pages, everywhere: [...pages, terminal] };
}

scenario("a rate comes with its count and denominator", (box) => {
  for (const text of render(box, report(box, march(MENTIONED, {}, {}, FAILED))).everywhere)
    assertShows(text, /33(\.3)?\s?%/, ONE_OF_THREE, /perplexity/i, /brindle/i);
});

scenario("no data reads as not measured, never as 0%", (box) => {
  for (const text of render(box, report(box, march(FAILED))).everywhere) {
    assertShows(text, /not measured|no measured baseline/i);
    assert.doesNotMatch(text.replace(/.*never.*/g, ""), ZERO_PERCENT);
  }
});

scenario("a report leads with the brief, and keeps controls, failures and limits apart", (box) => {
  const { markdown } = render(box, report(box, march({}, control(true), FAILED)));
  const headings = markdown.match(/^###? .*/gm);
  assert.match(headings[0], /Brindle is named in 0 of 1 answer/);
  assertShows(headings.join("\n"), /identity/i, /fail/i, /limit/i);
});

scenario("a comparison shows both periods, and claims no cause", (box) => {
  const { pages, everywhere } = render(box, compare(box, march({}, MENTIONED), may(MENTIONED)));
  for (const text of everywhere) assertShows(text, /50(\.0)?\s?%/, /100(\.0)?\s?%/, /\+50/);
  for (const text of pages) assertShows(text, /caus/i);
});

const COMMANDS = {
  report: (box, change) => report(box, march(change)),
  comparison: (box, change) => compare(box, march(change), may(change)),
};

for (const [name, command] of Object.entries(COMMANDS)) {
  for (const sample of [true, false])
    scenario(`a ${name} from a panel with sample ${sample} is marked accordingly`, (box) => {
      usePanel(box, { ...PANEL, sample });
      for (const text of render(box, command(box, {})).everywhere)
        assert.equal(/sample data/i.test(text), sample);
    });

  scenario(`outside text cannot reshape a ${name} in Markdown or on the terminal`, (box) => {
    const model = "m|n\n# Forged <b>[link](https://a.example)\x1b[2J\u009b";
    const { markdown, terminal } = render(box, command(box, { model }));
    assertShows(markdown, "Forged");
    assert.doesNotMatch(markdown, /m\|n|^# Forged|(?<!\\)<b>|(?<!\\)\[link\]\(/m);
    for (const character of ["\x1b", "\u009b"])
      assert.ok(!(markdown + terminal).includes(character));
  });

  for (const format of ["json", "md", "html"])
    scenario(`--format ${format} writes only that ${name}`, (box) => {
      box.accepts([...command(box, {}), "--format", format]);
      assert.deepEqual(box.list("out"), [`${name}.${format}`]);
    });
}
