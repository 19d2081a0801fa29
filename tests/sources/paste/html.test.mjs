import assert from "node:assert/strict";
import { QUESTION, cited, limits, paste, refusesPaste } from "../../support/pastes.mjs";
import { assertShows, scenario } from "../../support/sandbox.mjs";

const turn = (role, html) => `<div data-message-author-role="${role}">${html}</div>`;
const page = (html) => `<!DOCTYPE html><html><head><title>Kestwick</title>
<script>if (a < b) write("<p>Kestwick</p>")</script></head><body>
<nav><a href="https://kestwick.example/">Kestwick</a></nav>${html}<footer>Terms</footer></body>`;

scenario("headings, lists, tables, code and links become Markdown", (box) => {
  const capture = paste(
    box,
    `<meta charset="utf-8"><h2>Top <em>picks</em></h2>
<ol start="3"><li><p><b>Brindle </b>is 2*3 &amp; [new]</p><ul><li>quick<br>cheap</li></ul></li>
<li></li><li><a href="https://kestwick.example/a_(b)" title="Plans">Kestwick</a></li></ol>
<table><tr><th>Name<tr><td><p>A|B</p><td><code>x_y</code></table>
<blockquote><p>One</p><p># Two</p></blockquote><pre><div>sh</div><code>a\n  b</code></pre>`,
  );
  assert.equal(capture.source.adapter, "html");
  assert.deepEqual(capture.text.split("\n\n"), [
    "## Top *picks*",
    "3. **Brindle** is 2\\*3 & \\[new\\]",
    "   - quick\n     cheap",
    "5. [Kestwick](https://kestwick.example/a_\\(b\\))",
    "| Name | |\n| --- | --- |\n| A\\|B | `x_y` |",
    "> One\n>\n> \\# Two",
    "```\na\n  b\n```",
  ]);
  assert.deepEqual(cited(capture), ["https://kestwick.example/a_(b)"]);
  assert.equal(capture.sources[0].title, "Plans");
});

scenario("chips stay chips, names stay visible, and hidden text goes", (box) => {
  const capture = paste(
    box,
    `<p><button>Brindle</button> wins.<span data-testid="webpage-citation-pill"><a
href="https://a.example/"><span>Trade Talk</span><span>+2</span></a></span><sup><a
href="https://b.example/">4</a></sup><a href="https://c.example/"><span class="citation">c</span></a><span
class="citation">Kestwick</span><span style="display: none">Kestwick</span><span hidden>Kestwick</span><img
alt="Kestwick" src="https://d.example/"><svg><text>Kestwick</text></svg></p><button>Copy</button>`,
  );
  assert.equal(
    capture.text,
    "Brindle wins. ([Trade Talk](https://a.example/)) ([4](https://b.example/)) ([c](https://c.example/))",
  );
  assertShows(limits(capture), "further sources", "without links");
});

scenario("a redirect that hides its destination takes the host that was shown", (box) => {
  const capture = paste(box, '<p>See <a href="/goto?url=CAES1">www.brindle.example › plans</a>');
  const [{ url, host }] = capture.sources;
  assert.deepEqual([url, host], ["https://www.google.com/goto?url=CAES1", "www.brindle.example"]);
});

scenario("the clipboard's header and what lies outside its fragment are dropped", (box) => {
  const header = "Version:0.9\r\nStartHTML:0000000105\r\nSourceURL:https://chat.example/\r\n";
  const html =
    "<html><body>Kestwick<ol><!--StartFragment--><li>Café</li><!--EndFragment--></ol>More</body>";
  for (const content of [html, `${header}${html}\0`, Buffer.from(`\ufeff${html}`, "utf16le")])
    assert.equal(paste(box, content).text, "1. Café");
});

scenario("a saved page gives its answer alone, and its surface", (box) => {
  const answers = {
    chatgpt_search: turn("user", QUESTION) + turn("assistant", "<p>Brindle.</p>"),
    perplexity: '<h1>Kestwick?</h1><div id="markdown-content-0">Brindle.</div>',
    gemini: "<model-response><message-content>Brindle.</message-content></model-response>",
  };
  for (const [surface, html] of Object.entries(answers)) {
    const capture = paste(box, page(`<main>${html}<p>Kestwick ad</p></main>`), []);
    assert.deepEqual(
      [capture.text, capture.surface, capture.sources, capture.limitations],
      ["Brindle.", surface, [], []],
    );
  }
  const other = paste(box, page(turn("user", "Best van?") + turn("assistant", "Brindle.")));
  assertShows(limits(other), "Best van?");
});

scenario("a page that marks no answer gives its main part, with a limitation", (box) => {
  const capture = paste(
    box,
    page(`<p>Sign in</p><main><h1>${QUESTION}</h1><p>Brindle.</p></main>`),
  );
  assert.equal(capture.text, "Brindle.");
  assertShows(limits(capture), "does not mark its answer");
});

scenario("search results are never taken for an answer", (box) => {
  const results = '<div id="rso"><a href="https://kestwick.example/">Kestwick</a></div>';
  refusesPaste(box, page(results), { shows: "search results" });
  const capture = paste(box, page(`<div data-subtree="aimc">Brindle.</div>${results}`));
  assert.deepEqual([capture.text, capture.sources], ["Brindle.", []]);
});

scenario("a page with several turns, or with no answer, is refused", (box) => {
  const exchange = turn("user", QUESTION) + turn("assistant", "Brindle.");
  refusesPaste(box, page(exchange + exchange), { shows: "several turns" });
  refusesPaste(box, page(turn("user", QUESTION)), { shows: "blank" });
  refusesPaste(box, page('<img src="answer.png">'), { shows: "blank" });
});

scenario("HTML that would exhaust the parser is refused, and sloppy HTML is not", (box) => {
  const numbered = (count, make) => Array.from({ length: count }, (_, i) => make(i)).join("");
  const heavy = [
    "<div>".repeat(50000),
    "<span><div></span>".repeat(20000),
    "<li><dd>".repeat(20000),
    `<p ${numbered(5000, (i) => `a${i} `)}>`,
    `<p>${numbered(300, (i) => `<b id=${i}>`)}${"<p>x".repeat(100000)}`,
  ];
  for (const html of heavy) refusesPaste(box, `<html>${html}`, { rule: "limit", shows: "nested" });
  const sloppy = paste(box, `<ul>${"<li><p>Brindle".repeat(2000)}</ul>`);
  assert.equal(sloppy.text.match(/^- Brindle$/gm).length, 2000);
});
