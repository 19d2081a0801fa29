import assert from "node:assert/strict";
import { BLOG_URL, PLANS_URL } from "../../support/fixtures.mjs";
import { scenario } from "../../support/sandbox.mjs";
import { answer, badKey, reply } from "../../support/service-server.mjs";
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

const PLANS = { url: PLANS_URL, domain: "brindle.example", title: "Plans" };
const BLOG = { url: BLOG_URL, domain: "tradetalk.example", title: "Talk" };
const PLANS_CHIP = `([brindle.example](${PLANS_URL}))`;
const BLOG_CHIP = `([tradetalk.example](${BLOG_URL}))`;
const ORGANIC = { type: "organic", rank_group: 1, rank_absolute: 4, page: 1, ...PLANS };

function saved(result, data, status_code = 20000) {
  const asked = { keyword: PROMPT.text, location_code: 2826, language_code: "en" };
  const task = {
    id: "t1",
    status_code,
    status_message: "Said",
    data: { se: "google", se_type: "organic", load_async_ai_overview: true, ...asked, ...data },
    result: result && [{ ...asked, datetime: "2024-03-04 10:00:00 +01:00", ...result }],
  };
  return { status_code: 20000, cost: 0.002, tasks_error: 0, tasks: [task] };
}
const overview = (members) => saved({ items: [{ type: "ai_overview", ...members }, ORGANIC] });
const chat = (result, se = "chat_gpt") => saved(result, { se, se_type: undefined });

scenario("an Overview has chips, no pictures, and the references of every level", (box) => {
  const capture = file(
    box,
    overview({
      markdown: `![Quoin [logo]](https://pictures.example/q_(1).png) Try Brindle.[[1]](${PLANS_URL})\n\n\`![a](b)\``,
      items: [{ type: "ai_overview_expanded_element", components: [{ references: [BLOG] }] }],
      references: [PLANS],
    }),
  );
  assert.equal(capture.text, `Try Brindle. ${PLANS_CHIP}\n\n\`![a](b)\``);
  assert.deepEqual(hosts(capture.sources), ["brindle.example", "tradetalk.example"]);
  assert.deepEqual(capture.claims, [{ text: "Try Brindle.", sourceIds: ["s1"] }]);
  assert.deepEqual(capture.organic, [
    { position: 1, title: "Plans", url: PLANS_URL, host: "brindle.example" },
  ]);
  assert.deepEqual([capture.observedAt, capture.provider.cost], ["2024-03-04T09:00:00Z", 0.002]);
  assert.deepEqual(
    [capture.context.requested.country, capture.context.confirmed.country],
    ["GB", null],
  );
});

scenario("advertising is neither text nor a source", (box) => {
  const capture = file(
    box,
    overview({
      markdown: "Try Brindle.\n\nBuy Quoin!",
      items: [
        { type: "ai_overview_element", title: "Apps", text: "Try *Brindle*.", references: [PLANS] },
        { type: "ai_overview_paid", text: "Buy Quoin!", references: [BLOG] },
        { type: "ai_overview_video_element", title: "Quoin TV" },
      ],
    }),
  );
  assert.equal(capture.text, `### Apps\n\nTry \\*Brindle\\*. ${PLANS_CHIP}`);
  assert.deepEqual(hosts(capture.sources), ["brindle.example"]);
  assert.ok(limited(capture, /advertising/));
});

scenario("ChatGPT's chips, written links and fetched pages stay apart", (box) => {
  const written = "[Quoin](https://quoin.example/)";
  const capture = file(
    box,
    chat({
      model: "house-2",
      markdown: `Use [Brindle](${PLANS_URL}) or ${written}. [tradetalk.example](${BLOG_URL})[Brindle](${PLANS_URL})\n\nCheap ([tradetalk.example](${BLOG_URL})).`,
      sources: [
        { ...PLANS, source_name: "Brindle" },
        { ...BLOG, source_name: "Trade Talk" },
        { url: "https://quoin.example/", source_name: null, markdown: written },
      ],
      search_results: [PLANS, { url: "https://unread.example/" }],
      fan_out_queries: ["invoice apps"],
    }),
  );
  assert.equal(
    capture.text,
    `Use [Brindle](${PLANS_URL}) or ${written}. ${BLOG_CHIP} ${PLANS_CHIP}\n\nCheap ${BLOG_CHIP}.`,
  );
  assert.deepEqual(hosts(capture.sources.filter(({ cited }) => !cited)), ["unread.example"]);
  assert.deepEqual(
    [capture.surface, capture.model, capture.searched, capture.searchQueries, capture.organic],
    ["chatgpt_search", "house-2", true, ["invoice apps"], null],
  );
});

scenario("an escaped address is its listed source, and a mail link is none", (box) => {
  const url = `${PLANS_URL}?a_b=1&c=2`;
  const markdown = `[Write](mailto:a@brindle.example). [Brindle](${PLANS_URL}?a\\_b=1&amp;c=2 "Plans")`;
  const capture = file(
    box,
    chat({ markdown, sources: [{ ...PLANS, url, source_name: "Brindle" }] }),
  );
  assert.equal(capture.text, `[Write](mailto:a@brindle.example). ([brindle.example](${url}))`);
  assert.deepEqual([capture.sources.length, limited(capture, /without links/)], [1, false]);
});

scenario("a name that is written before its own link stands once", (box) => {
  const link = `[Brindle](${PLANS_URL})`;
  const search = "[Quoin](https://www.google.com/search?q=quoin)";
  const markdown = `- Brindle${link} is quick\n- **Brindle**${link}\n- Try${link}\n- Go!Brindle${link}\n- Quoin${search}.[[1]](https://www.google.com/search?q=a)`;
  const capture = file(box, overview({ markdown }));
  assert.equal(
    capture.text,
    `- ${link} is quick\n- **${link}**\n- Try ${link}\n- Go! ${link}\n- Quoin.`,
  );
  assert.deepEqual([hosts(capture.sources), capture.sourcesKnown], [[PLANS.domain], undefined]);
});

scenario("cards that the Markdown lacks follow it, and a video is a source", (box) => {
  const cards = [
    { title: "Brindle Till", url: PLANS_URL },
    { title: "Quoin Desk", price: { displayed_price: "£9" }, seller: "Tillshop" },
  ];
  const items = [
    { type: "ai_overview_shopping", items: cards },
    { type: "ai_overview_video_element", ...BLOG },
  ];
  const capture = file(box, overview({ markdown: "Try Brindle Till.", items }));
  assert.equal(capture.text, "Try Brindle Till.\n\n- Quoin Desk · £9 · Tillshop");
  assert.deepEqual(hosts(capture.sources).sort(), [PLANS.domain, BLOG.domain]);
  const shown = [
    { type: "chat_gpt_products", items: [{ title: "Quoin Desk", merchants: "Tillshop" }] },
    { type: "chat_gpt_local_businesses", items: [{ title: "Brindle", url: PLANS_URL }] },
  ];
  for (const result of [
    { markdown: "Two:", items: shown },
    { items: [{ type: "chat_gpt_text", markdown: "Two:" }, ...shown] },
  ])
    assert.equal(
      file(box, chat(result)).text,
      `Two:\n\n- Quoin Desk · Tillshop\n\n- [Brindle](${PLANS_URL})`,
    );
});

scenario("a part of an unknown kind keeps its text, or leaves a limitation", (box) => {
  const read = (part) => {
    const items = [{ type: "chat_gpt_widget", ...part }];
    const capture = file(box, chat({ markdown: "Try Brindle.", items }));
    return [capture.text, limited(capture, /does not read/)];
  };
  assert.deepEqual(read({ markdown: "Try Brindle." }), ["Try Brindle.", false]);
  assert.deepEqual(read({ text: "Or Quoin." }), ["Try Brindle.\n\nOr Quoin.", false]);
  assert.deepEqual(read({ offers: [{ name: "Quoin" }] }), ["Try Brindle.", true]);
});

scenario("a chat searched only when its reply says so", (box) => {
  const markdown = "Try Brindle.";
  assert.equal(file(box, chat({ markdown, search_results: null, sources: null })).searched, false);
  const capture = file(box, chat({ markdown, sources: null }, "gemini"));
  assert.deepEqual([capture.surface, capture.searched], ["gemini", null]);
});

scenario("no Overview, a missing one, an empty page and a failure stay apart", (box) => {
  const items = [ORGANIC];
  const cases = [
    [saved({ items }), "no_overview", 1, false],
    [saved({ items }, { load_async_ai_overview: undefined }), "unavailable", 1, false],
    [overview({ asynchronous_ai_overview: true, items: null }), "unavailable", 1, false],
    [saved({ items }, {}, 40106), "no_overview", 1, true],
    [saved({ items: [{ ...ORGANIC, page: 2 }] }, {}, 40106), "unavailable", 1, true],
    [saved({ items: null }, {}, 40106), "failed"],
    [saved(null, {}, 40102), "empty", 0, false],
    [saved(null, {}, 40101), "failed"],
    [saved(null), "failed"],
    [saved({ items: null }, { se_type: "ai_mode" }), "empty"],
  ];
  for (const [body, outcome, results, partial] of cases) {
    const capture = file(box, body, "--at", "now");
    assert.deepEqual(
      [capture.outcome, capture.organic?.length, capture.coverage?.partial],
      [outcome, results, partial],
      JSON.stringify(body),
    );
  }
});

scenario("a redirect through Google is never counted as Google", (box) => {
  const hidden = {
    ...ORGANIC,
    url: "https://www.google.com/goto?url=CAES",
    domain: "www.google.com",
  };
  const items = [hidden, { ...hidden, breadcrumb: "https://quoin.example › till" }];
  assert.deepEqual(hosts(file(box, saved({ items })).organic), [null, "quoin.example"]);
});

scenario("a respelt question is filed, and a reply to something else is refused", (box) => {
  const spell = { type: "showing_results_for", keyword: "plumbers" };
  assert.ok(
    limited(
      file(box, saved({ items: [ORGANIC], keyword: "plumbers", spell })),
      /respelt.*plumbers/,
    ),
  );
  startRun(box);
  const rule = "capture-unreadable";
  const twice = { ...saved({}), tasks: [...saved({}).tasks, ...saved({}).tasks] };
  box.refuses(filing(box, saved({ keyword: "tills" })), { rule: "panel-mismatch", shows: "tills" });
  box.refuses(filing(box, chat({}), "--surface", "gemini"), { rule, shows: "chatgpt_search" });
  box.refuses(filing(box, saved({}, { se: "bing" })), { rule, shows: "kind of task" });
  box.refuses(filing(box, saved({}, { se: "gemini", function: "llm_responses" })), { rule });
  box.refuses(filing(box, twice), { rule, shows: "2 tasks" });
});

scenario("each surface has its request, with a keyword that survives decoding", (box) => {
  const usual = { keyword: "C%2B%2B at 100%25?", language_code: "en" };
  const inBritain = { location_code: 2826 };
  for (const [flags, path, members] of [
    [
      ["--pages", "3", "--device", "mobile"],
      "serp/google/organic",
      { ...inBritain, depth: 30, device: "mobile", load_async_ai_overview: true },
    ],
    [
      ["--surface", "google_ai_mode", "--country", "FR", "--location", "Lyon,France"],
      "serp/google/ai_mode",
      { location_name: "Lyon,France" },
    ],
    [
      ["--surface", "chatgpt_search"],
      "ai_optimization/chat_gpt/llm_scraper",
      { ...inBritain, force_web_search: true },
    ],
    [
      ["--surface", "gemini", "--location", "1006886", "--extra", '{"tag": "a"}'],
      "ai_optimization/gemini/llm_scraper",
      { location_code: 1006886, tag: "a" },
    ],
  ]) {
    startRun(box, { text: "C++ at 100%?" });
    const { url, body } = plannedRequest(box, "dataforseo", ...flags);
    assert.equal(url, `https://api.dataforseo.com/v3/${path}/live/advanced`);
    assert.deepEqual(body, [{ ...usual, ...members }]);
  }
});

scenario("a setting that DataForSEO cannot honour is refused", (box) => {
  const rule = "engine-settings";
  startRun(box);
  for (const [shows, ...flags] of [
    ["--location", "--country", "KP"],
    ["--country default", "--country", "DE", "--location", "Lyon,France"],
    ["--device mobile", "--device", "tablet"],
    ["--device default", "--surface", "gemini", "--device", "mobile"],
    ["--pages", "--extra", '{"depth": 100}'],
    ["keyword", "--extra", '{"keyword": "tills"}'],
  ])
    box.refuses(adding("dataforseo", ...flags), { rule, shows });
  startRun(box, { market: "global" });
  box.refuses(adding("dataforseo"), { rule, shows: ["global", "--location"] });
  startRun(box, { text: "é".repeat(701) });
  box.refuses(adding("dataforseo"), { rule, shows: "700" });
  box.accepts(adding("dataforseo", "--surface", "gemini"));
});

scenario("a billed failure inside HTTP 200 is kept, counted and tried again", async (box) => {
  const failure = reply(200, saved(null, {}, 40101));
  const { captures, account } = await exchange(box, ["dataforseo"], failure, answer());
  assert.deepEqual(
    captures.map(({ outcome }) => outcome),
    ["failed", "answered"],
  );
  assert.deepEqual(captures[1].context.requested, { country: "GB", language: "en", device: null });
  assert.equal(account.costUsd, 0.006);
});

scenario("a bad login or an account's limit stops the engine", async (box) => {
  for (const act of [badKey, reply(200, saved(null, {}, 40206))]) {
    const { requests, account } = await exchange(box, ["dataforseo"], act, answer());
    assert.deepEqual([requests.length, account.stopped], [1, true]);
  }
});
