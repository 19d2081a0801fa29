// The whole loop with no command but `serve`. The program is called only to check what was saved.
import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import fs from "node:fs";
import { DrivenBrowser } from "../support/driven-browser.mjs";
import { NOT_YET_ACCEPTABLE } from "../support/reviewing.mjs";
import { assertShows } from "../support/sandbox.mjs";
import { answer, reply, startServiceServer } from "../support/service-server.mjs";
import { KEYS, MODEL, SERVICES, USUAL } from "../support/services.mjs";
import { workbenchScenario } from "../support/workbench.mjs";

const TRADES = ["plumber", "florist", "baker", "joiner", "tutor", "roofer"];
const QUESTIONS = TRADES.map((trade) => `Which is the best invoicing tool for a ${trade}?`);

/** The usual reply, about a brand whose name is as long, so that its citations stay in place. */
function offerRival(request, response) {
  const usual = JSON.stringify(SERVICES.openai.answer({ id: randomUUID(), ...USUAL }, request));
  reply(200, usual.replaceAll("Brindle", "Inkmoss").replaceAll("brindle", "inkmoss"))(
    request,
    response,
  );
}

async function start(user) {
  await user.fill("Brand", "Brindle");
  await user.fill("Its site", "brindle.example");
  await user.fill("Rivals", "Inkmoss, inkmoss.example");
  await user.fill("Questions", QUESTIONS.join("\n"));
  await user.page.reload();
  await user.follow("Preview");
  await user.assertFit();
  for (const engine of ["ChatGPT Search", "Google AI Mode", "Google AI Overviews"])
    await user.click(engine);
  await user.fill("Sessions", "1");
  await user.fill("Days", "1");
  await user.follow("Start the client");
  await user.assertFit();
}

async function connect(user, service) {
  await user.follow("Engines");
  await user.follow("OpenAI");
  await user.fill("Model", MODEL);
  await user.fill("Key", KEYS.OPENAI_API_KEY);
  await user.click("More settings");
  await user.fill("Service’s address", service.baseUrl("openai"));
  await user.follow("Add the engine");
  await user.follow("Stop asking");
  await user.assertFit();
}

async function collect(user) {
  await user.follow("Collect what is due");
  await user.sees("6 of 6 answered, with 6 requests");
}

async function accept(user, count) {
  for (let done = 0; done < count; done++) {
    await user.fill("Your name", "Zoë Marr");
    await user.lacks(NOT_YET_ACCEPTABLE);
    await user.follow("Accept");
  }
}

async function reviewSample(user) {
  await user.follow("Hand over");
  await user.fill("Size of the sample", "2");
  await user.follow("Draw");
  await user.follow("Review the sample");
  await user.sees("0 of 2 done");
  await user.assertFit();
  await accept(user, 2);
  await user.sees("The random sample is done");
}

async function handOver(user, box) {
  await user.follow("Hand over");
  await user.assertFit();
  const brief = fs.readFileSync(await user.download("Download the brief", ".html"), "utf8");
  assertShows(
    brief,
    "Brindle is named in 50% of AI answers",
    "sample of 2 was checked by Zoë Marr",
  );
  box.accepts(["verify", await user.download("Download the bundle", ".zip")]);
}

async function act(user) {
  await user.follow("Actions");
  await user.click(QUESTIONS[5]);
  await user.fill("The page to change", "https://brindle.example/roofers");
  await user.fill("The change", "Add a page for roofers.");
  await user.follow("Add the action");
  /* The random sample may or may not have held its answer. */
  if ((await user.text()).includes("Review these answers first")) {
    await user.follow("Review these answers first");
    await accept(user, 1);
    await user.follow("Back to the action");
  }
  await user.follow("Add it anyway");
  await user.fill("What shows the change", "Ticket 12");
  await user.follow("It is live");
}

async function retestAndClose(user) {
  await user.follow("Overview");
  await user.follow("Start the next cycle");
  await user.fill("Name of the new cycle", "retest");
  await user.follow("Start the cycle");
  await collect(user);
  await user.follow("Actions");
  await user.follow("Review these answers");
  await accept(user, 1);
  await user.follow("Actions");
  await user.follow("Retest");
  await user.sees("What moved");
  await user.assertFit();
  await user.page.select("[name=outcome]", "keep");
  await user.fill("Why", "Named there now.");
  await user.follow("Close");
}

function loopIn(browser, goOn) {
  workbenchScenario(
    `from an empty folder to a brief and a bundle, in ${browser}`,
    async (box, serve) => {
      const service = await startServiceServer({ prompts: QUESTIONS.map((text) => ({ text })) });
      service.script = ({ question }) => (QUESTIONS.indexOf(question) < 3 ? answer() : offerRival);
      const bench = await serve("clients", { XDG_CONFIG_HOME: box.path("config") });
      const user = new DrivenBrowser();
      try {
        await user.launch(browser, box.path("downloads"));
        await user.page.goto(bench.address);
        await start(user);
        await connect(user, service);
        await collect(user);
        await reviewSample(user);
        await handOver(user, box);
        service.script = () => answer();
        await goOn?.(user, box);
        assert.deepEqual([user.errors, service.complaints], [[], []]);
      } finally {
        await user.browser?.close();
        service.close();
      }
    },
  );
}

loopIn("Firefox");

loopIn("Chromium", async (user, box) => {
  await act(user);
  await retestAndClose(user);
  const closed = box.readRecords("clients/brindle/retest/actions.jsonl").at(-1);
  assert.deepEqual([closed.status, closed.decision.outcome], ["closed", "keep"]);
  box.accepts(["verify", "--dir", "clients/brindle"]);
});
