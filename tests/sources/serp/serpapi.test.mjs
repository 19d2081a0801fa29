import assert from "node:assert/strict";
import { BLOG_URL, PLANS_URL } from "../../support/fixtures.mjs";
import { scenario } from "../../support/sandbox.mjs";
import { answer, hangUp, noCredit, proxyPage, reply } from "../../support/service-server.mjs";
import {
  PROMPT,
  adding,
  exchange,
  file,
  filing,
  hosts,
  limited,
  plannedRequest,
  startRun,
} from "../../support/vendors.mjs";

const REFERENCES = [
  { index: 3, title: "Plans", link: `${PLANS_URL}#:~:text=From`, snippet: "From £9" },
  { index: 0, title: "Talk", link: BLOG_URL },
];
const PLANS_CHIP = `([brindle.example](${PLANS_URL}#:~:text=From))`;
const BLOG_CHIP = `([tradetalk.example](${BLOG_URL}))`;
const OVERVIEW = { text_blocks: [{ type: "paragraph", snippet: "Try Brindle." }] };
const NOTHING = { error: "Google hasn't returned any results for this query." };

const page = (members, parameters) => ({
  search_metadata: { id: "a1", status: "Success", created_at: "2024-03-04 09:00:00 UTC" },
  search_parameters: { engine: "google", q: PROMPT.text, gl: "uk", hl: "en", ...parameters },
  organic_results: [{ position: 1, title: "Plans", link: PLANS_URL }],
  ...members,
});
const bare = (members, parameters) => page({ organic_results: undefined, ...members }, parameters);
const aiMode = (text_blocks, references = REFERENCES) =>
  bare({ text_blocks, references }, { engine: "google_ai_mode" });

scenario("a saved reply gives its surface, time and request, and confirms nothing", (box) => {
  const capture = file(
    box,
    page({
      ai_overview: OVERVIEW,
      search_information: { results_for: "Leeds", total_results: 9e9 },
    }),
  );
  assert.deepEqual(
    [capture.outcome, capture.surface, capture.observedAt, capture.sessionContext],
    ["answered", "google_ai_overviews", "2024-03-04T09:00:00Z", "unknown"],
  );
  assert.deepEqual(capture.context, {
    requested: { country: "GB", language: "en", device: null },
    confirmed: { country: null, language: null, device: null },
  });
  assert.deepEqual(capture.provider, { resultsFor: "Leeds", totalResults: 9e9 });
  assert.deepEqual(capture.coverage, { depth: 1, pages: 1, partial: false });
});

const PRODUCT_VIEWER = "https://www.google.com/search?ibp=oshop&prds=1";
const EVERY_BLOCK = [
  { type: "heading", snippet: "Options" },
  {
    type: "paragraph",
    snippet:
      "Till by BrindleGo to product viewer dialog for this item.suits *most*, as does Quoin.",
    snippet_links: [
      { text: "Till by Brindle", link: PRODUCT_VIEWER },
      { text: "Quoin", link: "https://quoin.example/" },
    ],
    reference_indexes: [3, 99],
  },
  {
    type: "list",
    list: [
      { title: "Brindle:", snippet: "cheap", list: [{ snippet: "# of users: 3" }] },
      { shopping_result: { title: "Quoin Desk" } },
    ],
    reference_indexes: [0],
  },
  {
    type: "table",
    table: [["App"], ["A|B", "£9"]],
    detailed: [[{ snippet: "App" }]],
    reference_indexes: [0],
  },
  { type: "expandable", title: "More", text_blocks: [{ type: "paragraph", snippet: "2. Ask." }] },
];

scenario("blocks become Markdown with chips, and with no numbering of its own", (box) => {
  const capture = file(box, aiMode(EVERY_BLOCK));
  assert.deepEqual(capture.text.split("\n\n"), [
    "### Options",
    `Till by Brindle suits \\*most\\*, as does [Quoin](https://quoin.example/). ${PLANS_CHIP}`,
    `- **Brindle:** cheap\n  - \\# of users: 3\n- **Quoin Desk** ${BLOG_CHIP}`,
    "| App |  |\n|---|---|\n| A\\|B | £9 |",
    BLOG_CHIP,
    "**More**",
    "2\\. Ask.",
  ]);
  assert.deepEqual(hosts(capture.sources), [
    "quoin.example",
    "brindle.example",
    "tradetalk.example",
  ]);
  assert.deepEqual(
    capture.claims.map(({ sourceIds }) => sourceIds),
    [["s2"], ["s3"], ["s3"]],
  );
  for (const claim of capture.claims) assert.ok(capture.text.includes(claim.text));
  assert.ok(limited(capture, /without links/) && !limited(capture, /does not read/));
  assert.equal(capture.sourcesKnown, false);
});

scenario("a link's words are kept when the snippet lacks them, or their loss is stated", (box) => {
  const snippet_links = [{ text: "Brindle", link: PLANS_URL }, { link: BLOG_URL }];
  const capture = file(box, aiMode([{ snippet: "Tools like help", snippet_links }], []));
  assert.equal(capture.text, `Tools like help · [Brindle](${PLANS_URL})`);
  assert.ok(limited(capture, /lost their words/));
});

scenario("a hidden destination is the displayed host, or unknown", (box) => {
  const link = "/goto?url=CAESabc";
  const references = [
    { link, source: "Brindle.js" },
    { link: `${link}d`, source: "quoin.example" },
    { link: "https://www.google.com/search?ibp=oshop&q=till" },
  ];
  const organic_results = [
    "https://www.brindle.example › plans",
    "1.2M followers",
    "3.5k views",
  ].map((displayed_link) => ({ link, displayed_link }));
  const capture = file(box, page({ organic_results, ai_overview: { ...OVERVIEW, references } }));
  assert.deepEqual(hosts(capture.organic), ["www.brindle.example", null, null]);
  assert.deepEqual(hosts(capture.sources), [null, "quoin.example"]);
});

scenario("the cards of products and businesses are part of the answer", (box) => {
  const capture = file(box, {
    ...aiMode([{ type: "paragraph", snippet: "Two stand out:" }], []),
    shopping_results: [
      { title: "Quoin *Desk*", price: "£9", source: "Tillshop", product_link: PRODUCT_VIEWER },
      { title: "1. Till", link: PRODUCT_VIEWER },
      { price: "£1" },
    ],
    local_results: [{ title: "Brindle", link: PLANS_URL, address: "2 Mill Lane" }],
  });
  assert.deepEqual(capture.text.split("\n"), [
    "Two stand out:",
    "",
    "- Quoin \\*Desk\\* · £9 · Tillshop",
    "- 1\\. Till",
    `- [Brindle](${PLANS_URL}) · 2 Mill Lane`,
  ]);
  assert.deepEqual(hosts(capture.sources), ["brindle.example"]);
});

scenario("a video is cited, and so is a page of Google's, but not its own search", (box) => {
  const photos = "https://www.google.com/photos/";
  const references = [
    { index: 0, link: "https://www.google.com/search?q=tills" },
    { index: 1, link: PRODUCT_VIEWER },
    { index: 2, link: "/search?q=tills" },
  ];
  const text_blocks = [
    { snippet: "Try Photos.", snippet_links: [{ text: "Photos", link: photos }] },
    { snippet: "Watch.", reference_indexes: [0, 1, 2], video: { link: BLOG_URL, source: "Talk" } },
  ];
  const capture = file(box, page({ ai_overview: { text_blocks, references } }));
  assert.equal(capture.text, `Try [Photos](${photos}).\n\nWatch.`);
  assert.deepEqual(
    capture.sources.map(({ url, cited }) => [url, cited]),
    [photos, BLOG_URL].map((url) => [url, true]),
  );
  assert.deepEqual([capture.claims, capture.sourcesKnown], [[], undefined]);
});

scenario("code is kept, and words in a member of an unknown kind are noted", (box) => {
  const said = { type: "paragraph", snippet: "Try Brindle." };
  const code = file(box, aiMode([{ type: "code_block", language: "sh", code: "echo ```" }], []));
  assert.equal(code.text, "````\necho ```\n````");
  for (const [saved, noted] of [
    [aiMode([{ ...said, carousel: [{ name: "Quoin" }] }]), true],
    [{ ...aiMode([said]), flights: [{ airline: "Quoin Air" }] }, true],
    [aiMode([{ ...said, icon: "https://pictures.example/a.png", width: 3 }]), false],
  ])
    assert.equal(limited(file(box, saved), /does not read/), noted);
});

scenario("no Overview, a missing one, an empty page and a failure stay apart", (box) => {
  const failed = { search_metadata: { status: "Error", created_at: "2024-03-04 09:00:00 UTC" } };
  const cases = [
    [page({ related_questions: [{ type: "ai_overview", ...OVERVIEW }] }), "no_overview", 1],
    [page({ ai_overview: { page_token: "abc" } }), "unavailable", 1],
    [page({ ai_overview: { error: "An AI Overview is not available" } }), "unavailable", 1],
    [page({ ai_overview: { text_blocks: [{ type: "heading" }] } }), "unavailable", 1],
    [bare(NOTHING), "empty", 0],
    [bare({}), "empty", undefined],
    [bare(NOTHING, { engine: "google_ai_overview", q: undefined }), "unavailable", undefined],
    [bare({ ai_overview: OVERVIEW }), "answered", undefined],
    [bare({ error: "Broke" }), "failed", undefined],
    [page(failed), "failed", undefined],
    [aiMode(undefined), "empty", undefined],
  ];
  for (const [saved, outcome, results] of cases) {
    const capture = file(box, saved);
    assert.deepEqual(
      [capture.outcome, capture.organic?.length],
      [outcome, results],
      JSON.stringify(saved),
    );
  }
});

scenario(
  "a question that Google respelt is filed, and a mere suggestion is no limitation",
  (box) => {
    const spelt = (organic_results_state) =>
      file(box, page({ search_information: { organic_results_state, spelling_fix: "plumbers" } }));
    assert.ok(
      limited(
        spelt("Some results for exact spelling but showing fixed spelling"),
        /respelt.*plumbers/,
      ),
    );
    assert.ok(
      !limited(spelt("Showing results for exact spelling despite spelling suggestion"), /respelt/),
    );
  },
);

scenario("a reply to something else is refused", (box) => {
  startRun(box);
  const rule = "capture-unreadable";
  box.refuses(filing(box, page({}, { q: "best tills" })), {
    rule: "panel-mismatch",
    shows: "best tills",
  });
  box.refuses(filing(box, page(), "--surface", "google_ai_mode"), {
    rule,
    shows: "google_ai_overviews",
  });
  box.refuses(filing(box, page({}, { engine: "bing" })), { rule, shows: "bing" });
  box.refuses(filing(box, page({}, { start: "10" })), { rule, shows: "later page" });
  box.refuses(filing(box, page({}, { subsequent_request_token: "t" })), {
    rule,
    shows: "conversation",
  });
  box.refuses(filing(box, '{"search_metadata": {', "--from", "serpapi"), {
    rule,
    shows: "--http-status",
  });
});

scenario("keys and archive tokens never reach the evidence", (box) => {
  const saved = (secret) =>
    JSON.stringify(
      page(
        {
          next: `https://serpapi.com/search.json?api_key=${secret}&start=10`,
          json_endpoint: `https://serpapi.com/searches/${secret}/a1.json`,
          raw_html_file: `https://serpapi.com/searches/${secret}/a1.html`,
          image: "https://serpapi.com/searches/a1/images/b2.png",
        },
        { api_key: secret },
      ),
    );
  for (const write of [(json) => json, (json) => json.replaceAll("/", "\\/")]) {
    const { evidenceRefs } = file(box, write(saved("9f-Secret_7")));
    assert.equal(box.read(`run/${evidenceRefs[0]}`), write(saved("REDACTED")));
  }
});

scenario("the request holds the question word for word, its place, and no_cache", (box) => {
  const q = "C++ & 100% café?";
  const query = (...flags) =>
    Object.fromEntries(new URL(plannedRequest(box, "serpapi", ...flags).url).searchParams);
  startRun(box, { text: q });
  assert.deepEqual(query(), { engine: "google", q, gl: "uk", hl: "en", no_cache: "true" });
  startRun(box, { text: q });
  const flags = [
    "--surface",
    "google_ai_mode",
    "--country",
    "fr",
    "--language",
    "fr",
    "--device",
    "tablet",
    "--location",
    "Lyon, France",
    "--extra",
    '{"nfpr": 1}',
  ];
  assert.deepEqual(query(...flags), {
    engine: "google_ai_mode",
    q,
    location: "Lyon, France",
    gl: "fr",
    hl: "fr",
    device: "tablet",
    no_cache: "true",
    nfpr: "1",
  });
});

scenario("a language is sent, and recorded, as Google's own code", async (box) => {
  startRun(box);
  const codes = { nb: "no", "nb-NO": "no", zh: "zh-cn", "zh-Hant-HK": "zh-tw", he: "iw" };
  const more = { "zh-Hans-HK": "zh-cn", pt_BR: "pt-br", "fr-CA": "fr", hea: "hea" };
  for (const [language, code] of Object.entries({ ...codes, ...more })) {
    const { url } = plannedRequest(box, "serpapi", "--language", language);
    assert.equal(new URL(url).searchParams.get("hl"), code);
  }
  const { captures } = await exchange(box, ["serpapi", "--language", "nb"], answer());
  assert.equal(captures[0].context.requested.language, "no");
});

scenario("a setting that SerpApi cannot honour is refused", (box) => {
  startRun(box);
  for (const [shows, ...flags] of [
    ["--model", "--model", "house-1"],
    ["--pages 1", "--surface", "google_ai_mode", "--pages", "2"],
    ["google_ai_mode", "--surface", "gemini"],
    ["no_cache", "--extra", '{"no_cache": null}'],
    ["--country", "--extra", '{"gl": "de"}'],
    ["uule", "--location", "Leeds", "--extra", '{"uule": "w+abc"}'],
    ["address", "--extra", '{"lr": ["en"]}'],
  ])
    box.refuses(adding("serpapi", ...flags), { rule: "engine-settings", shows });
  startRun(box, { text: "Which\0app?" });
  box.refuses(adding("serpapi"), { rule: "engine-settings", shows: "U+0000" });
});

const PAGES = ["serpapi", "--pages", "3"];
const deferred = answer({ deferred: true });

scenario(
  "the token is followed before further pages, whose results are counted on",
  async (box) => {
    const {
      captures: [capture],
      requests,
    } = await exchange(box, PAGES, deferred, answer(), answer(), answer());
    assert.deepEqual(
      requests.map(({ query }) => `${query.engine} ${query.start ?? ""}`.trim()),
      ["google", "google_ai_overview", "google 10", "google 20"],
    );
    assert.equal(capture.outcome, "answered");
    assert.deepEqual(
      capture.organic.map(({ position, url }) => [position, url]),
      [
        [1, `${PLANS_URL}/0`],
        [2, `${PLANS_URL}/10`],
        [3, `${PLANS_URL}/20`],
      ],
    );
    assert.deepEqual(capture.coverage, { depth: 3, pages: 3, partial: false });
    assert.equal(capture.evidenceRefs.length, 4);
  },
);

scenario("organic results survive a failed follow-up", async (box) => {
  const noOverview = reply(200, bare(NOTHING));
  for (const failure of [noOverview, proxyPage(502), hangUp, noCredit]) {
    const {
      captures: [capture],
      account,
    } = await exchange(box, ["serpapi"], deferred, failure);
    assert.deepEqual(
      [capture.outcome, hosts(capture.organic)],
      ["unavailable", ["brindle.example"]],
    );
    assert.equal(account.stopped, failure !== noOverview, "an outage left it with no answer");
  }
});

scenario("a failed further page keeps the answer, and the coverage is partial", async (box) => {
  for (const failure of [reply(200, bare(NOTHING)), proxyPage(502), hangUp]) {
    const {
      captures: [capture],
    } = await exchange(box, PAGES, answer(), failure);
    assert.equal(capture.outcome, "answered");
    assert.deepEqual(capture.coverage, { depth: 1, pages: 1, partial: true });
  }
});

scenario("Google's last page ends the search, with whole coverage", async (box) => {
  const {
    captures: [capture],
    requests,
  } = await exchange(box, PAGES, reply(200, page()), answer());
  assert.deepEqual([capture.outcome, capture.coverage.partial], ["no_overview", false]);
  assert.equal(requests.length, 1);
});
