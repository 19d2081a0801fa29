// Saved replies of the model APIs, filed with `geoloop capture`.
import assert from "node:assert/strict";
import { MARCH } from "../../support/cycle.mjs";
import { assertHas } from "../../support/expect.mjs";
import {
  FORUM,
  PLANS,
  PRICES,
  blocks,
  citedHosts,
  completion,
  file,
  fileAs,
  filing,
  message,
  over,
  response,
} from "../../support/model-replies.mjs";
import { assertShows, scenario } from "../../support/sandbox.mjs";

const CHIP = `([brindle.example](${PLANS}?utm_source=openai))`;
const unplaced = (url) => ({
  type: "url_citation",
  url_citation: { url, start_index: 0, end_index: 0 },
});
const results = (...urls) => ({
  type: "search_results",
  results: urls.map((url, index) => ({ id: index + 1, url })),
});

scenario("an OpenAI reply gives its answer, sources, claims, time and usage", (box) => {
  const text = `Le café aime Brindle. ${CHIP}\n\nAnything else?`;
  const sources = [{ url: FORUM }, { url: PLANS }, { type: "api", name: "weather" }];
  const reply = response(
    [
      message("Let me look at Kestwick.", [], { phase: "commentary" }),
      { type: "web_search_call", action: { query: "a", queries: ["a", "b"], sources } },
      { type: "web_search_call", status: "failed", action: { type: "open_page", url: PRICES } },
      message(text, [over(text, CHIP, `${PLANS}?utm_source=openai`)]),
    ],
    {
      usage: { input_tokens: 900, output_tokens: 40 },
      tools: [{ type: "web_search", user_location: { country: "US" } }],
    },
  );
  const capture = file(box, reply);
  assertHas(capture, {
    outcome: "answered",
    text,
    model: "gpt-test",
    observedAt: MARCH,
    surface: "api/openai/saved-reply",
    collectionMethod: "api",
    sessionContext: "api_stateless",
    source: { adapter: "openai", requestId: reply.id },
    context: { requested: { country: null }, confirmed: { country: null } },
    searched: true,
    searchQueries: ["a", "b"],
    sources: [
      { url: FORUM, cited: false },
      { id: "s2", cited: true },
      { url: PRICES, cited: false },
    ],
    claims: [{ text: "Le café aime Brindle.", sourceIds: ["s2"] }],
    provider: { usage: { inputTokens: 900, outputTokens: 40, dollars: null } },
  });
  assertShows(capture.limitations.join(), "search failed");
  assert.equal(box.read(`run/${capture.evidenceRefs[0]}`), box.read("reply.json"));
  box.refuses(filing(box, reply), { rule: "capture-duplicate" });
});

scenario("a citation finds its claim however its offsets count an emoji", (box) => {
  const text = `🔧🔧 Brindle is quick. ${CHIP} Kestwick is not.`;
  for (const count of [undefined, (piece) => piece.length])
    assertHas(file(box, response([message(text, [over(text, CHIP, PLANS, count)])])).claims, [
      { text: "🔧🔧 Brindle is quick." },
    ]);
  const ofClaim = [PRICES, FORUM].map((url) => over(text, "Kestwick is not.", url));
  assertHas(file(box, response([message(text, ofClaim)])).claims, [
    { text: "Kestwick is not.", sourceIds: ["s1", "s2"] },
  ]);
  const astray = { type: "url_citation", url: PLANS, start_index: 9e9, end_index: 1e30 };
  assertHas(file(box, response([message(text, [astray])])), {
    sources: [{ cited: true }],
    claims: [],
  });
});

scenario("not searching, and following an earlier reply, are recorded", (box) => {
  assertHas(file(box, response([message("Brindle.")], { previous_response_id: "resp_0" })), {
    searched: false,
    searchQueries: [],
    sessionContext: "api_stateful",
  });
  assertHas(file(box, response([{ type: "web_search_call" }, message("Brindle.")])), {
    searched: true,
    searchQueries: null,
  });
});

const cutShort = (reason) => ({ status: "incomplete", incomplete_details: { reason } });
const REFUSAL = { type: "message", content: [{ type: "refusal", refusal: "Not that." }] };
const BROKE = { code: 502, message: "Upstream broke" };
const NO_ANSWERS = [
  [
    "openai",
    response([message("Brin")], cutShort("max_output_tokens")),
    "truncated",
    "max_output",
    "Brin",
  ],
  ["openai", response([], cutShort("content_filter")), "refused", "content_filter"],
  ["openai", response([REFUSAL]), "refused", "Not that."],
  ["openai", response([message(" \n")]), "empty", "no text"],
  ["openai", response([], { status: "queued" }), "failed", "queued"],
  ["openai", response([], { status: "failed", error: BROKE }), "failed", "Upstream broke"],
  [
    "perplexity",
    response([], { model: "a/b", status: "failed", error: { code: "refusal" } }),
    "refused",
    "refused",
  ],
  [
    "anthropic",
    blocks([{ type: "text", text: "So" }], { stop_reason: "pause_turn" }),
    "truncated",
    "pause_turn",
    "So",
  ],
  [
    "anthropic",
    blocks([], { stop_reason: "refusal", stop_details: { explanation: "No." } }),
    "refused",
    "No.",
  ],
  ["anthropic", blocks([]), "empty", "no text"],
  ["openrouter", { error: BROKE }, "failed", "Upstream broke"],
  ["openrouter", completion({}, { choices: [{ error: BROKE }] }), "failed", "Upstream broke"],
  ["openrouter", completion({ content: null }, {}, "error"), "failed", "never completed"],
  ["chat", completion({ content: "Brin" }, {}, "length"), "truncated", "length", "Brin"],
  ["chat", completion({ content: "<think>Brindle, or" }, {}, "length"), "truncated", "length"],
  ["chat", completion({ refusal: "Not that." }), "refused", "Not that."],
  ["chat", completion({}, { choices: [] }), "empty", "no text"],
  ["chat", completion({ content: "word ".repeat(500_000) }), "failed", "too long"],
];

scenario("a success that is no answer is never filed as one", (box) => {
  for (const [from, reply, outcome, reason, text = null] of NO_ANSWERS) {
    const capture = fileAs(box, from, reply);
    assertHas(capture, { outcome, text });
    assertShows(capture.reason, reason);
  }
});

scenario("Anthropic's blocks are joined, and each cited one is a claim", (box) => {
  const citation = { type: "web_search_result_location", url: PLANS, cited_text: "From £5" };
  const capture = fileAs(
    box,
    "anthropic",
    blocks(
      [
        { type: "thinking", thinking: "Kestwick?" },
        { type: "text", text: "I will look." },
        { type: "server_tool_use", name: "code_execution", input: { query: "not a search" } },
        { type: "server_tool_use", name: "web_search", input: { query: "plumber invoices" } },
        {
          type: "web_search_tool_result",
          content: [{ url: FORUM }, { url: PLANS, title: "Plans" }],
        },
        { type: "web_search_tool_result", content: { error_code: "unavailable" } },
        { type: "text", text: "Brindle is cheap", citations: [citation, citation] },
        { type: "text", text: ", they say.", citations: null },
      ],
      { usage: { input_tokens: 10, cache_read_input_tokens: 5, output_tokens: 3 } },
    ),
  );
  assertHas(capture, {
    text: "I will look.\n\nBrindle is cheap, they say.",
    searchQueries: ["plumber invoices"],
    sources: [{ cited: false }, { cited: true, title: "Plans", passage: "From £5" }],
    claims: [{ text: "Brindle is cheap", sourceIds: ["s2"] }],
    limitations: { length: 1 },
    provider: { usage: { inputTokens: 15, outputTokens: 3 } },
  });
  const rest = [
    { type: "web_search_tool_result", content: [] },
    { type: "text", text: "Done." },
  ];
  assertShows(fileAs(box, "anthropic", blocks(rest)).limitations.join(), "beginning is missing");
});

scenario("Perplexity's citations are read from its markers, and never guessed", (box) => {
  const agent = (...output) => file(box, response(output, { model: "openai/gpt-test" }));
  const text = "Brindle is quick.[2] Use `rows[1]`. Kestwick is dear [web:3].";
  const capture = agent(results(FORUM, PLANS, PRICES), message(text));
  assertHas(capture, { text, source: { adapter: "perplexity" }, limitations: [] });
  assert.deepEqual(citedHosts(capture), ["brindle.example", "kestwick.example"]);
  for (const unresolved of [
    agent(results(FORUM), message("Brindle.[9]")),
    agent(results(FORUM), results(PLANS), message("Brindle.[1]")),
    agent(results(FORUM), message("Brindle.\uE200cite\uE202turn0search0\uE201")),
  ]) {
    assert.deepEqual(citedHosts(unresolved), []);
    assertShows(unresolved.limitations.join(), "without links");
    assert.equal(unresolved.sourcesKnown, false);
  }
  const sonar = file(
    box,
    completion(
      { content: "Brindle.[2]" },
      { model: "sonar", citations: [FORUM, PLANS], usage: { cost: { total_cost: 0.005 } } },
    ),
  );
  assertHas(sonar, { source: { adapter: "perplexity" }, provider: { usage: { dollars: 0.005 } } });
  assert.deepEqual(citedHosts(sonar), ["brindle.example"]);
});

scenario("xAI's numbers are not titles, and a page with no span is not cited", (box) => {
  const link = `[[1]](${PLANS})`;
  const text = `Brindle is quick.${link}`;
  const annotations = [
    { ...over(text, link, PLANS), title: "1" },
    { type: "url_citation", url: FORUM },
  ];
  const output = [
    { type: "web_search_call", arguments: '{"query":"apps"}' },
    message(text, annotations),
  ];
  assertHas(
    file(box, response(output, { model: "grok-test", usage: { cost_in_usd_ticks: 2e8 } })),
    {
      surface: "api/xai/saved-reply",
      searchQueries: ["apps"],
      sources: [{ cited: true, title: null }, { cited: false }],
      claims: [{ text: "Brindle is quick." }],
      provider: { usage: { dollars: 0.02 } },
    },
  );
});

scenario("OpenRouter's results are cited only where the text points to them", (box) => {
  const content = `Kestwick.[3] Brindle ([brindle.example](${PLANS})).`;
  const annotations = [FORUM, PLANS, PRICES].map(unplaced);
  const capture = file(
    box,
    "\n \n" + JSON.stringify(completion({ content, annotations }, { id: "gen-1" })),
  );
  assertHas(capture, { source: { adapter: "openrouter" }, searched: true, searchQueries: null });
  assert.deepEqual(citedHosts(capture), ["brindle.example", "kestwick.example"]);
  const counted = (usage) =>
    fileAs(box, "openrouter", completion({ content: "Hi" }, { usage })).searched;
  assert.equal(counted({ cost: 1e-5 }), false);
  assert.equal(counted({ server_tool_use_details: { web_search_requests: 1 } }), true);
  assert.equal(counted(null), null);
});

scenario("a local server's short ids may repeat, and its links are not sources", (box) => {
  for (const text of [`See [Brindle](${PLANS}).`, "Kestwick."])
    assertHas(
      file(box, completion({ content: `<think>Hm.</think>\n\n${text}` }, { id: "chatcmpl-7" })),
      {
        text,
        sources: [],
        searched: null,
        source: { adapter: "chat", requestId: null },
        provider: { id: "chatcmpl-7", usage: { inputTokens: null } },
      },
    );
});

scenario("with an error status, any body is a failed attempt", (box) => {
  for (const [from, status, body, reason] of [
    ["xai", "400", { code: "invalid-argument", error: "No such key" }, "HTTP 400: No such key"],
    [
      "openrouter",
      "429",
      { error: { message: "Provider error", metadata: { raw: "Busy" } } },
      "Busy",
    ],
    ["anthropic", "502", "<html><h1>Bad gateway</h1></html>", "web page"],
    ["perplexity", "504", "", "empty"],
    ["chat", "500", completion({ content: "Brindle." }), "HTTP 500"],
    ["openai", "200", '{"object":"response","output":[{"ty', "cut off"],
  ]) {
    const capture = fileAs(box, from, body, "--http-status", status);
    assertHas(capture, { outcome: "failed", searched: null, provider: { httpStatus: +status } });
    assertShows(capture.reason, reason);
  }
});

scenario("a file that is not the service's reply is refused", (box) => {
  const answer = response([message("Brindle.")]);
  const unreadable = (shows) => ({ rule: "capture-unreadable", shows });
  for (const [reply, flags, problem] of [
    ["Brindle is best.", ["--from", "openai"], unreadable("not JSON")],
    ["<html>Sign in</html>", ["--from", "chat", "--http-status", "200"], unreadable("not JSON")],
    ['{"output": [', ["--from", "xai"], unreadable("cut off")],
    [{ name: "a package" }, ["--from", "anthropic"], unreadable("--http-status")],
    [answer, ["--from", "xai"], unreadable("--from openai")],
    [completion({ content: "Hi" }), ["--from", "openai"], unreadable("--from chat")],
    [{ ...answer, model: "other" }, [], unreadable(["openai", "xai", "markdown"])],
    [{ error: { message: "No" } }, [], unreadable("openrouter")],
    [
      "<html>Bad gateway</html>",
      ["--http-status", "502", "--surface", "perplexity"],
      { shows: "--from" },
    ],
    [answer, ["--surface", "chatgpt_search"], { shows: "api/openai/" }],
    [{ ...answer, created_at: 0 }, [], { rule: "capture-incomplete", shows: "--at" }],
  ])
    box.refuses(filing(box, reply, ...flags), problem);
  assert.ok(!box.has("run/captures.jsonl") || !box.read("run/captures.jsonl"));
});

scenario("a reply is recognised as Windows saves it, and with half an emoji", (box) => {
  const saved = () => "\uFEFF" + JSON.stringify(response([message("Café \ud83d")]));
  for (const bytes of [saved(), Buffer.from(saved(), "utf16le")])
    assertHas(file(box, bytes), { source: { adapter: "openai" }, text: "Café \uFFFD" });
});

scenario("members of the wrong type are passed over", (box) => {
  const odd = [null, 7, "text", [], { type: 3 }];
  const annotations = [...odd, { type: "url_citation", url: "javascript:1", end_index: 2 }];
  const output = [
    ...odd,
    { type: "search_results", results: odd, queries: 4 },
    message("Hi", annotations),
  ];
  const usage = { input_tokens: "many", output_tokens: -1, prompt_tokens: 1e300 };
  for (const [from, reply] of [
    ["perplexity", response(output, { usage, model: 5 })],
    [
      "chat",
      completion({ content: [...odd, { type: "text", text: "Hi" }], annotations }, { usage }),
    ],
    ["anthropic", blocks([...odd, { type: "text", text: "Hi", citations: odd }], { usage })],
  ])
    assertHas(fileAs(box, from, reply), {
      text: "Hi",
      sources: [],
      provider: { usage: { inputTokens: null } },
    });
});
