// Each site's markup, as data/pastes/markup.txt describes it. All of it is invented.
import assert from "node:assert/strict";
import { QUESTION, cited, limits, paste, refusesPaste, retrieved } from "../../support/pastes.mjs";
import { assertShows, scenario } from "../../support/sandbox.mjs";

const [A, B] = ["https://a.example/", "https://b.example/"];
const RESULTS = '<div id="rso"><a href="https://kestwick.example/">Kestwick</a></div>';
const google = (html) => `<html><body><div id="center_col">${html}${RESULTS}</div></body>`;
const card = (link) =>
  `<li><a href="${link}"></a><div><div>Van tools</div>Try Kestwick, at https://c.example/</div></li>`;
const overview = (text, cards) =>
  google(`<div data-subtree="mfc"><div role="heading">AI Overview</div>
<span style="display:none">An AI Overview is not available for this search</span>
<div data-subtree="aimc"><div data-container-id="main-col">${text}</div>
<div data-container-id="rhs-col">${cards}</div></div></div>`);
const message = (role, html) => `<div data-message-author-role="${role}">${html}</div>`;
const turn = (html) => `<section data-testid="conversation-turn-2">${html}</section>`;

scenario("an Overview's cards are all cited, and none is its text", (box) => {
  const text = `<div><div style="display: contents">Use</div> <a
href="https://www.google.fr/search?q=Brindle">Brindle</a> or <span role="button">Orrow</span>.<button
data-amic="true">Kestwick +1</button></div>`;
  const cards = `<ul>${card(A)}</ul><div role="dialog" style="display:none"><ul>${card(A)}${card(B)}</ul></div>`;
  const capture = paste(box, overview(text, cards));
  assert.deepEqual(
    [capture.text, cited(capture), retrieved(capture), capture.limitations, capture.sourcesKnown],
    ["Use Brindle or Orrow.", [A, B], [], [], undefined],
  );
  assert.equal(capture.sources[0].title, "Van tools");
});

scenario("a video's card within an Overview is cited, and names nobody", (box) => {
  const video = `<div class="Q2WBBe"><a href="${A}"><div>Kestwick TV</div></a></div>`;
  const capture = paste(box, overview(`<p>Use Brindle.</p>${video}`, ""));
  assert.deepEqual([capture.text, cited(capture)], ["Use Brindle.", [A]]);
});

scenario("an Overview of 2025 is read, and says when it was saved folded", (box) => {
  const more = '<li class="tg2Kqf"><div role="button">Show all</div></li>';
  const capture = paste(
    box,
    google(`<div data-subtree="mfc"><div role="heading">AI Overview</div><div data-rl="en">Brindle.</div>
<div data-subtree="msc"><ul>${card(A)}${more}</ul></div></div>`),
  );
  assert.deepEqual([capture.text, cited(capture)], ["Brindle.", [A]]);
  assertShows(limits(capture), "folded");
});

scenario(
  "an Overview in unknown markup has a limitation, and one with no body is refused",
  (box) => {
    const frame = (html) =>
      google(`<div data-subtree="mfc"><div role="heading">AI Overview</div>${html}</div>`);
    const capture = paste(box, frame("<p>Brindle.</p>"));
    assert.equal(capture.text, "Brindle.");
    assertShows(limits(capture), "does not mark its answer");
    refusesPaste(box, frame(""), { shows: "blank" });
  },
);

scenario("results with no Overview of their own are never an answer", (box) => {
  const asked = '<div class="related-question-pair"><div data-subtree="aimc">Orrow.</div></div>';
  const plain = '<html><form action="/search"><input name="q"></form><p>Kestwick, for vans</p>';
  for (const html of [google(asked), plain]) refusesPaste(box, html, { shows: "search results" });
});

scenario("a results page that found nothing can be filed as a failure", (box) => {
  const html = `<html><div id="center_col"><p>Your search - <em>zzqx</em> - did not match any documents.</p></div>`;
  refusesPaste(box, html, { shows: "notice" });
  assert.equal(paste(box, html, ["--surface", "gemini", "--or-failure"]).outcome, "empty");
});

scenario("an engine's page with no answer in it is refused", (box) => {
  const home = '<html><main><p>Discover Kestwick</p><div id="ask-input"></div></main>';
  refusesPaste(box, home, { shows: "cannot be found" });
});

scenario("Claude's thinking is left out, and its search results are not cited", (box) => {
  const capture = paste(
    box,
    `<div class="font-claude-response">
<div class="overflow-hidden shrink-0"><p class="font-claude-response">Mo lives in Hull.</p></div>
<div class="grid transition-[grid-template-rows]" style="grid-template-rows: 1fr">Mo likes Kestwick.</div>
<div class="overflow-hidden shrink-0"><a href="${A}"><button><p>Kestwick plans</p><p>a.example</p></button></a></div>
<p>Brindle.<a class="group/tag" href="${B}">Trade Talk</a></p></div>
<a href="/project/1"><div class="font-claude-response">My vans</div></a>`,
    [],
  );
  assert.deepEqual(
    [capture.surface, capture.text, cited(capture), retrieved(capture)],
    ["claude_search", `Brindle. ([Trade Talk](${B}))`, [B], [A]],
  );
  assert.doesNotMatch(JSON.stringify(capture), /Mo l/);
});

scenario("a document beside the chat is left out, with a limitation", (box) => {
  const capture = paste(
    box,
    `<div class="font-claude-response"><p>Done.</p><div role="button"><div class="artifact-block-cell">Vans</div></div></div>
<div id="markdown-artifact" class="font-claude-response">Kestwick</div>`,
  );
  assert.equal(capture.text, "Done.");
  assertShows(limits(capture), "separate document");
});

scenario("the blocks of one ChatGPT turn are one answer, and two turns are not", (box) => {
  const blocks = [message("assistant", "Let me look."), message("assistant", "Brindle.")];
  const html = message("user", QUESTION) + turn(blocks.join("<button>Thought for 4s</button>"));
  assert.equal(paste(box, html).text, "Let me look.\n\nBrindle.");
  refusesPaste(box, blocks.map(turn).join(""), { shows: "several turns" });
});

scenario("product cards are part of the answer, and other buttons are not", (box) => {
  const priced = '<div role="button"><div>Brindle Pro</div><div>12 €</div></div>';
  const widget = '<div data-testid="products-widget"><div role="button">Orrow Go</div></div>';
  const linked = `<a href="${A}"><div>Tarn</div><div>Tools</div></a><button>Copy</button>`;
  const capture = paste(box, turn(message("assistant", priced + linked) + widget));
  assert.equal(capture.text, `Brindle Pro\n\n12 €\n\n[Tarn Tools](${A})\n\nOrrow Go`);
});

scenario("links that are held in attributes are cited", (box) => {
  const pill = `<span class="citation" data-pplx-citation-url="${A}"><span class="citation">a</span></span>`;
  const perplexity = paste(box, `<div data-renderer="lm">Brindle.${pill}</div>`);
  assert.deepEqual([perplexity.text, perplexity.sourcesKnown], [`Brindle. ([a](${A}))`, undefined]);
  const copilot = `<div data-content="ai-message">See <button data-url="${B}">Brindle</button>.</div>`;
  assert.equal(paste(box, copilot).text, `See [Brindle](${B}).`);
});

scenario("chips that lead nowhere make the sources unknown, unless cards list them", (box) => {
  const copilot = (cards) =>
    `<div data-content="ai-message"><p>Brindle.<span data-copy="false"><button>1</button></span></p>
<div data-copy="false">${cards}</div></div>`;
  const gemini = `<model-response><model-thoughts><message-content>Kestwick?</message-content></model-thoughts>
<message-content>Brindle.<source-inline-chip><button>Trade Talk</button></source-inline-chip></message-content></model-response>`;
  const panel = `<model-response><message-content>Brindle.</message-content>
<sources-list><sources-sidebar-button>Sources</sources-sidebar-button></sources-list></model-response>`;
  const hidden = overview("Brindle.", `<ul>${card("/goto?url=CAES1")}</ul>`);
  for (const html of [copilot("<button>1 a.example</button>"), gemini, panel, hidden]) {
    const capture = paste(box, html);
    assert.deepEqual([capture.text, capture.sourcesKnown], ["Brindle.", false]);
  }
  const listed = paste(box, copilot(`<a href="${A}">1 a.example</a>`));
  assert.deepEqual([listed.text, cited(listed), listed.sourcesKnown], ["Brindle.", [A], undefined]);
});

scenario("indented HTML is HTML, even with Markdown's marks in it", (box) => {
  const html = `  <div\n    class="chat"\n  >\n    <p>\n      Brindle\n      costs 2**3.\n    </p>\n  </div>`;
  const capture = paste(box, html);
  assert.deepEqual([capture.source.adapter, capture.text], ["html", "Brindle costs 2\\*\\*3."]);
});
