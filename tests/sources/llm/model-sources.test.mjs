// Whether a model's reply says what it cites, and the sources that chat servers add to their form.
import assert from "node:assert/strict";
import { assertHas } from "../../support/expect.mjs";
import {
  FORUM,
  PLANS,
  PRICES,
  blocks,
  citedHosts,
  completion,
  fileAs,
  message,
  response,
} from "../../support/model-replies.mjs";
import { assertShows, scenario } from "../../support/sandbox.mjs";

const PAGES = [FORUM, PLANS, PRICES].map((url, index) => ({ id: index + 1, url }));
const FOUND = { type: "search_results", results: PAGES };
const SEARCH = { type: "web_search_call", action: { sources: PAGES } };
const agent = (...output) => response(output, { model: "maker/bare" });
const claude = (...more) =>
  blocks([
    { type: "server_tool_use", name: "web_search", input: { query: "invoices" } },
    ...more,
    { type: "text", text: "Brindle." },
  ]);

scenario("citing nothing is known only where the reply would have said otherwise", (box) => {
  const unplaced = message("Brindle.", [{ type: "url_citation", url: PLANS }]);
  const usage = { server_tool_use_details: { web_search_requests: 1 } };
  for (const [from, reply, known] of [
    ["perplexity", agent(FOUND, message("Brindle.")), false],
    ["perplexity", agent(FOUND, message("Brindle.[2] Kestwick.[8]")), false],
    ["perplexity", agent(FOUND, message("Brindle.[2]"))],
    ["perplexity", agent(message("Brindle, from memory."))],
    ["openrouter", completion({ content: "Brindle." }, { usage }), false],
    ["xai", response([SEARCH, unplaced], { model: "grok-test" }), false],
    ["openai", response([SEARCH, message("Brindle.")])],
    ["anthropic", claude({ type: "code_execution_tool_result" }), false],
    ["anthropic", claude()],
    ["chat", completion({ content: "Brindle." })],
  ])
    assert.equal(fileAs(box, from, reply).sourcesKnown, known, JSON.stringify(reply));
});

scenario("Perplexity's private markers leave the text", (box) => {
  const marker = "\uE200cite\uE202turn0search0\uE201";
  const reply = agent(FOUND, message(`Brindle${marker} is quick. ${marker}`));
  assertHas(fileAs(box, "perplexity", reply), { text: "Brindle is quick.", sourcesKnown: false });
});

scenario("Groq's searches and pages are kept, and none is called cited", (box) => {
  const executed_tools = [
    { type: "search", arguments: '{"query": "invoices"}', search_results: { results: [PAGES[0]] } },
    { type: "visit", arguments: JSON.stringify({ url: PLANS }) },
    { type: "python", arguments: "print(" },
  ];
  assertHas(fileAs(box, "chat", completion({ content: "Brindle.", executed_tools })), {
    searched: true,
    searchQueries: ["invoices"],
    sources: [
      { url: FORUM, cited: false },
      { url: PLANS, cited: false },
    ],
    sourcesKnown: false,
  });
});

scenario("Venice's pages are cited by the numbers between carets", (box) => {
  const venice_parameters = { web_search_citations: PAGES };
  const said = (content) => fileAs(box, "chat", completion({ content }, { venice_parameters }));
  const capture = said("Brindle^2^ costs 10^1 pounds. Kestwick is dear.^2,3");
  assert.deepEqual(citedHosts(capture), ["brindle.example", "kestwick.example"]);
  assertHas(capture, { sources: { length: 3 }, sourcesKnown: undefined });
  assertHas(said("Brindle."), { sources: { length: 3 }, sourcesKnown: false });
});

scenario("text in a part of an unknown kind is never dropped in silence", (box) => {
  for (const [type, noted] of [
    ["product_card", true],
    ["reasoning_text", false],
  ]) {
    const part = { type, text: "Kestwick" };
    const said = message("Brindle.");
    for (const [from, reply] of [
      ["openai", response([part, said])],
      ["openai", response([{ ...said, content: [...said.content, part] }])],
      ["anthropic", claude(part)],
      ["chat", completion({ content: [{ type: "text", text: "Brindle." }, part] })],
    ]) {
      const { text, limitations } = fileAs(box, from, reply);
      assert.deepEqual([text, limitations.length], ["Brindle.", Number(noted)]);
      if (noted) assertShows(limitations[0], "does not read");
    }
  }
});
