import assert from "node:assert/strict";
import { acceptSuggestions, PNG } from "../../support/cycle.mjs";
import { assertShows, scenario } from "../../support/sandbox.mjs";
import { serveSites } from "../../support/sites.mjs";
import { importHistory } from "../../support/tracked-history.mjs";
import { assertAccessible, click, sees, workbenchScenario } from "../../support/workbench.mjs";

const IN_CLIENT = ["--dir", "client"];
const OWN = "https://quillfern.example";
const CLAIM = "Quillfern costs $99 a month.";
const ENGINES = ["ChatGPT", "Perplexity"];

const list = (box, ...flags) => box.accepts(["step", "list", ...IN_CLIENT, ...flags]);
const summary = ({ steps }) => steps.map(({ answers, title }) => `${answers} ${title}`);
const latestRun = (box) => `client/${box.readJson("client/client.json").runs.at(-1).dir}`;

const filler = "It sends invoices, chases late payers and keeps the books in order. ".repeat(12);
const html = (words, head = "") =>
  `<!doctype html><html lang="en"><head><title>A page</title>${head}</head><body><p>${words}</p><p>${filler}</p></body></html>`;

/** What each question's answers cite in the latest cycle. Both engines give the same. */
const CITED = [
  `${OWN}/hidden ${OWN}/old`,
  `${OWN}/old ${OWN}/fine`,
  `${OWN}/copy ${OWN}/app ${OWN}/quiet`,
  "https://prices.example/quillfern",
  "https://guide.example/best https://guide.example/fair",
  "https://guide.example/best https://guide.example/fair https://guide.example/gone",
  "https://guide.example/best https://guide.example/walled",
  "https://guide.example/best https://guide.example/nobody",
  "https://inkmoss.example/agencies",
  "https://inkmoss.example/agencies",
  "https://guide.example/best",
  `${OWN}/guarded ${OWN}/broken`,
];

function importStory(box) {
  const answer = ({ question }) =>
    question === 3
      ? `${CLAIM} ([Prices](https://prices.example/quillfern))`
      : [question < 3 || question > 9 ? "Quillfern" : "Inkmoss"];
  const more = ({ question, cycle }) => ({
    topic: question === 8 || question === 9 ? "Agencies" : "Invoices",
    sources: !cycle && question > 3 && question < 7 ? `${OWN}/guide` : CITED[question],
  });
  importHistory(box, answer, { engines: ENGINES, questions: CITED.length, cycles: 2, more });
  const captures = `${latestRun(box)}/captures.jsonl`;
  const searched = (capture) =>
    capture.sources[0].host === "inkmoss.example"
      ? { ...capture, searched: true, searchQueries: ["agency billing tools"] }
      : capture;
  box.write(captures, box.readRecords(captures).map(searched));
  const [{ id }] = box.accepts(["claim", "list", ...IN_CLIENT]).claims;
  box.accepts([
    ...["claim", "check", id, "--category=price", "--verdict=incorrect", "--reviewer=Tess"],
    ...[`--references=${OWN}/plans`, "--reference-version=v1", ...IN_CLIENT],
    ...["--copy", box.write("plans.png", PNG)],
  ]);
}

const CHALLENGE = { status: 403, headers: { "cf-mitigated": "challenge" }, body: "Just a moment" };
const SITES = {
  "quillfern.example": {
    "/robots.txt": "User-agent: GPTBot\nDisallow: /\n\nUser-agent: PerplexityBot\nDisallow: /\n",
    "/": html("Quillfern"),
    "/fine": html("All is well."),
    "/hidden": html("Hidden", '<meta name="robots" content="noindex">'),
    "/quiet": { headers: { "x-robots-tag": "nosnippet" }, body: html("Quiet") },
    "/copy": html("A copy", `<link rel="canonical" href="${OWN}/fine">`),
    "/app": '<!doctype html><title>App</title><div id="root"></div><script src="/a.js"></script>',
    "/guarded": CHALLENGE,
    "/broken": { status: 500, body: "Oops" },
  },
  "prices.example": { "/quillfern": html(CLAIM) },
  "guide.example": {
    "/best": html("We liked Inkmoss best."),
    "/fair": html("We liked Inkmoss and Quillfern."),
    "/nobody": html("We name no tool."),
    "/walled": CHALLENGE,
  },
  "inkmoss.example": { "/agencies": html("Inkmoss for agencies") },
};

const BEFORE_THE_CHECK = [
  `2 Correct the claim “${CLAIM}”`,
  "8 Get Quillfern onto guide.example/best, if it is not there.",
  "8 Answer 4 questions on “Invoices”.",
  "6 Win back the citations of quillfern.example/guide.",
  "4 Get Quillfern onto guide.example/fair, if it is not there.",
  "4 Answer 2 questions on “Agencies”.",
  "2 Get Quillfern onto guide.example/gone, if it is not there.",
  "2 Get Quillfern onto guide.example/nobody, if it is not there.",
  "2 Get Quillfern onto guide.example/walled, if it is not there.",
];

const AFTER_THE_CHECK = [
  "12 Unblock PerplexityBot in robots.txt.",
  "2 Mend the error on quillfern.example/broken.",
  "2 Check that crawlers get past the bot check on quillfern.example/guarded.",
  "2 Take “noindex” off quillfern.example/hidden.",
  "4 Redirect the dead address quillfern.example/old.",
  "2 Make quillfern.example/app readable without scripts.",
  "2 Check the canonical link of quillfern.example/copy, which points elsewhere.",
  "2 Take “nosnippet” off quillfern.example/quiet.",
  `2 Correct the claim “${CLAIM}”`,
  "10 Get Quillfern onto guide.example/best.",
  "8 Answer 4 questions on “Invoices”.",
  "6 Win back the citations of quillfern.example/guide.",
  "4 Answer 2 questions on “Agencies”.",
  "2 Get Quillfern onto guide.example/walled, if it is not there.",
];

scenario("a site with one of each fault gives the right steps in the right order", async (box) => {
  importStory(box);
  const unread = list(box);
  assert.deepEqual(summary(unread), BEFORE_THE_CHECK);
  assert.equal(unread.siteCheckedAt, null);
  assertShows(unread.steps[1].reason, "The page was not read.");

  const sites = await serveSites(box, SITES);
  await sites.accepts(["site", "check", ...IN_CLIENT]);
  sites.close();
  const read = list(box);
  assert.deepEqual(summary(read), AFTER_THE_CHECK);
  const of = (kind) => read.steps.find((step) => step.kind === kind);
  assert.equal(of("unblock_crawler").shownBy, "Disallow: /");
  assert.equal(of("correct_claim").url, "https://prices.example/quillfern");
  assert.equal(of("get_listed").id, unread.steps[1].id);
  assertShows(of("get_listed").reason, "it named Inkmoss and not Quillfern.");
  assertShows(read.steps.at(-1).reason, "The page was not read.");
  const agencies = read.steps.find(({ title }) => title.includes("Agencies"));
  assert.deepEqual(agencies.searches, [{ name: "agency billing tools", answers: 4 }]);
  assert.deepEqual(agencies.pages, [{ name: "inkmoss.example/agencies", answers: 4 }]);

  assert.deepEqual([unread.missing, read.missing], [["site_check", "traffic"], ["traffic"]]);
  const report = (...flags) =>
    box.read(`${box.accepts(["report", "--basis=suggested", ...flags]).out}/report.md`);
  assertShows(
    report(...IN_CLIENT).split("The gap list")[1],
    /guide.example\/best.*\| Inkmoss \(/,
    /guide.example\/fair.*\| Quillfern, Inkmoss \(/,
    /guide.example\/nobody.*\| no tracked brand \(/,
    /guide.example\/walled.*\| not read /,
  );
  const earlier = ["--dir", `client/${box.readJson("client/client.json").runs[0].dir}`];
  assert.doesNotMatch(report(...earlier), /robots\.txt|It was checked on|it named/);
  assert.equal(box.accepts(["step", "list", ...earlier]).siteCheckedAt, null);

  box.accepts(["step", "dismiss", read.steps[1].id, ...IN_CLIENT]);
  const { out } = box.accepts(["report", "--brief", "--basis=suggested", ...IN_CLIENT]);
  const brief = box.read(`${out}/report.md`);
  assertShows(brief, /What to do next\n+.*PerplexityBot.*\n.*guarded.*\n.*hidden.*\n\n/);

  acceptSuggestions(box, "client");
  box.accepts(["bundle", "--out", "bundle.zip", ...IN_CLIENT]);
  const packed = box.accepts(["verify", "bundle.zip"]);
  assert.doesNotMatch(JSON.stringify(packed), /this release writes/);
  assert.equal(packed.checked.clientRecords, 1);
});

scenario("an outage, a moved citation and a few answers are no loss", (box) => {
  const answer = ({ engine, cycle }) => (cycle && engine === "Perplexity" ? null : ["Quillfern"]);
  const before = (question) => (question < 5 ? "lost" : question < 9 ? "rare" : "moved");
  const more = ({ question, engine, cycle }) => ({
    sources: cycle
      ? `${question < 9 ? "https://guide.example" : OWN}/new`
      : `${OWN}/${engine === "Perplexity" ? "silent" : before(question)}`,
  });
  importHistory(box, answer, { engines: ENGINES, questions: 15, cycles: 2, more });
  assert.deepEqual(summary(list(box)), ["5 Win back the citations of quillfern.example/lost."]);
});

scenario("with unknown sources, a topic goes by who is named, and that is said", (box) => {
  const more = ({ question }) => ({ topic: question < 3 ? "Agencies" : "Invoices" });
  importHistory(box, ({ question }) => [question < 5 ? "Inkmoss" : "Quillfern"], {
    questions: 6,
    more,
  });
  const listed = list(box);
  assert.deepEqual(summary(listed), ["3 Answer 3 questions on “Agencies”."]);
  assert.equal(listed.steps[0].reason, "3 answers there name a rival, and none names Quillfern.");
  assert.equal(listed.sourcesUnknown, 6);
});

scenario("a question that names only rivals is a step, unless citations are the aim", (box) => {
  const more = ({ question, engine }) => ({
    sources:
      question < 2 && engine === "ChatGPT"
        ? `${OWN}/blog`
        : "https://guide.example/" + question + engine,
  });
  const options = { engines: ENGINES, questions: 5, more };
  importHistory(box, ({ question }) => [question ? "Quillfern" : "Inkmoss"], options);
  const [step, ...others] = list(box).steps;
  assert.deepEqual(
    [step.reason, others],
    ["2 answers there name a rival, and none names Quillfern.", []],
  );
  importHistory(box, ({ question }) => (question ? [] : ["Inkmoss"]), { ...options, dir: "press" });
  assert.deepEqual(box.accepts(["step", "list", "--dir=press"]).steps, []);
});

scenario("a step never names the topic that questions have by default", (box) => {
  importHistory(box, () => ["Inkmoss"], { questions: 3 });
  assertShows(summary(list(box))[0], /^3 Answer 3 questions, such as “Which invoicing tool/);
});

workbenchScenario(
  "with no rival and no source, the next steps are to get them",
  async (box, serve) => {
    importHistory(box, () => ["Quillfern"], { rivals: [], questions: 6 });
    assert.deepEqual(list(box).missing, ["rivals", "sources", "site_check", "traffic"]);
    assertShows(box.exits(0, ["step", "list", ...IN_CLIENT]).stdout, "geoloop subject add NAME");
    const { out } = box.accepts(["report", "--brief", "--basis=suggested", ...IN_CLIENT]);
    assert.doesNotMatch(box.read(`${out}/report.md`), /What to do next|Check the site/);
    const page = await (await serve(latestRun(box))).open();
    await page.goto(new URL("steps", page.url()).href);
    await sees(page, "some of the evidence is missing");
    await sees(page, "once two of its answers name a rival and none names Quillfern");
    assert.match(
      await page.getByRole("link", { name: "plan an action" }).getAttribute("href"),
      /\/actions$/,
    );
    await assertAccessible(page);
    const log = `203.0.113.7 - - [02/Mar/2025:10:00:00 +0000] "GET / HTTP/1.1" 200 5 "-" "Firefox"\n`;
    await page.getByRole("link", { name: "Go to Traffic" }).click();
    box.accepts(["traffic", "import", box.write("a.log", log), ...IN_CLIENT]);
    await page.reload();
    await sees(page.locator("#crawlers"), "A CDN or a firewall");
    await page.goto(new URL("steps", page.url()).href);
    await sees(page, "Add the rivals");
    assert.equal(await page.getByRole("link", { name: "Go to Traffic" }).count(), 0);
  },
);

scenario("an untracked competitor's site is no place to get onto", (box) => {
  const answer = () => "Try these:\n\n- **Inkmoss**: cheap.\n- **Billowick**: quick.";
  const more = () => ({
    topic: "Agencies",
    sources: "https://billowick.example/plans https://guide.example/",
  });
  importHistory(box, answer, { questions: 6, more });
  assert.deepEqual(
    list(box).steps.map(({ about }) => about),
    ["guide.example", "Agencies"],
  );
});

function importGaps(box, cycles) {
  const more = ({ question }) => ({
    topic: "Agencies",
    sources: question < 4 ? "https://guide.example/best" : "https://inkmoss.example/",
  });
  importHistory(box, () => ["Inkmoss"], { questions: 6, cycles, more });
}

scenario("a dismissal lasts into the next cycle, and a step has one open action", (box) => {
  importGaps(box, 1);
  const [gap, topic] = list(box).steps;
  const step = (...args) => ["step", ...args, ...IN_CLIENT];
  box.refuses(step("dismiss", "s0"), { rule: "record-unknown" });
  box.refuses(step("restore", gap.id), { rule: "record-unknown" });
  box.refuses(step("plan", gap.id), { rule: "action-baseline", shows: "Review page" });
  assert.equal(box.accepts(step("dismiss", gap.id)).changed, true);
  assert.equal(box.accepts(step("dismiss", gap.id)).changed, false);

  importGaps(box, 2);
  assert.deepEqual(summary(list(box)), ["2 Answer 2 questions on “Agencies”."]);
  assert.equal(list(box, "--dismissed").steps[0].id, gap.id);
  box.accepts(step("restore", gap.id));
  acceptSuggestions(box, "client");
  const planning = step("plan", topic.id, `--url=${OWN}/agencies`, "--change=Write it.");
  assert.equal(box.accepts([...planning, "--strict"]).heldBack, true);
  const { action, made } = box.accepts(planning);
  assert.deepEqual(
    [made, action.id, action.promptIds, action.beforeObservationIds.length],
    [true, "a1", topic.promptIds, 2],
  );
  assert.equal(box.accepts(planning).made, false);
  const actions = () => list(box).steps.map((listed) => listed.action);
  assert.deepEqual(actions(), [null, "a1"]);
  box.accepts(["action", "close", "a1", "--outcome=abandoned", "--note=No time", ...IN_CLIENT]);
  assert.deepEqual(actions(), [null, null]);

  box.write("client/next-steps/decisions.jsonl", "{}\n");
  const { problems } = box.accepts(["report", ...IN_CLIENT]);
  assertShows(JSON.stringify(problems), "The next steps are left out.");
});

workbenchScenario(
  "a step's page is kept when that is asked for, or checks are on",
  async (box, serve) => {
    importGaps(box, 1);
    const [gap, topic] = list(box).steps;
    const sites = await serveSites(box, SITES);
    const page = await (await serve(latestRun(box), sites.env)).open();
    await page.goto(new URL("steps", page.url()).href);
    const card = page.locator(`#${gap.id}`);
    await card.getByText("Make it an action").click();
    const review = card.getByRole("link", { name: "Review the waiting answers first" });
    assert.match(await review.getAttribute("href"), /\/review$/);

    acceptSuggestions(box, "client");
    await card.getByLabel("Fetch the page now, and keep a copy").check();
    await click(card, "Plan the action");
    await sees(page, "Plan it despite the warning");
    assert.equal(await review.count(), 0);
    assert.deepEqual(sites.takeUrls(), []);
    await click(page, "Plan it despite the warning");
    await sees(page, "As planned: saved on");
    assert.equal(sites.takeUrls().at(-1), "https://guide.example/best");

    box.accepts(["client", "cadence", "--check-site=yes", ...IN_CLIENT]);
    const planning = ["step", "plan", topic.id, `--url=${OWN}/fine`, ...IN_CLIENT];
    await sites.accepts(planning);
    assert.equal(sites.takeUrls().at(-1), `${OWN}/fine`);
    await sites.accepts([...planning, "--keep-page"]);
    assert.deepEqual(sites.takeUrls(), []);
    sites.close();
  },
);

workbenchScenario(
  "the page opens a step's answers, plans it and dismisses it",
  async (box, serve) => {
    importGaps(box, 1);
    acceptSuggestions(box, "client");
    const [gap, topic] = list(box).steps;
    const bench = await serve(latestRun(box));
    const page = await bench.open();
    await page.goto(new URL("steps", page.url()).href);
    const address = page.url();
    await sees(page, "The site and the cited pages were not read");
    await assertAccessible(page);
    await page.getByRole("link", { name: "4 answers" }).click();
    await page.waitForURL(/answers/);
    const listed = await page.locator("main").innerText();
    assert.match(listed, /\b4 answers/);

    await page.goto(address);
    await page.getByText("Make it an action").first().click();
    await click(page.locator(`#${gap.id}`), "Plan the action");
    await click(page, "Plan it despite the warning");
    await sees(page, "The action a1 is planned.");
    const form = { do: "plan", id: topic.id, url: `${OWN}/agencies` };
    await Promise.all(
      ["One", "Two"].map((change) =>
        bench.request(new URL(address).pathname, { form: { ...form, change } }),
      ),
    );
    assert.equal(box.accepts(["action", "list", ...IN_CLIENT]).actions.length, 2);

    await page.goto(address);
    await sees(page, "The action a1 is open for it.");
    await page.getByText("Dismiss", { exact: true }).first().click();
    await click(page.locator(`#${gap.id}`), "Dismiss the step");
    await page.getByText("Dismissed steps (1)").click();
    assert.equal(await page.locator(`#${gap.id}`).count(), 0);
    await click(page, "Bring it back");
    await page.locator(`#${gap.id}`).waitFor();
  },
);
