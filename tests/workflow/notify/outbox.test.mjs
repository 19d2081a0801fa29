// Each message reaches each channel once, whatever fails in between.
import assert from "node:assert/strict";
import { once } from "node:events";
import {
  addCycle,
  addWebhook,
  ask,
  channelScenario,
  envOf,
  IN_CLIENTS,
} from "../../support/channels.mjs";
import { findProblem, GEOLOOP } from "../../support/sandbox.mjs";

const RETRY = ["channel", "retry", ...IN_CLIENTS];
const sending = (dir = "clients/brindle") => ["digest", "--send", "--dir", dir];
const counts = ({ sent, waiting }) => [sent, waiting];
const cyclesOf = (posts) => posts.map(({ details }) => details.cycle);

channelScenario(
  "a failing channel catches up in order, and no other repeats",
  async (box, { webhook }) => {
    const [failing, working] = [await webhook(() => 503), await webhook()];
    await addWebhook(box, "failing", failing);
    await addWebhook(box, "working", working);
    const first = await ask(box, 3, sending());
    findProblem(first, { rule: "service", shows: ['"failing"', "status 503", "tried again"] });
    assert.deepEqual(counts(first), [1, 1]);
    addCycle(box, "brindle", "04");
    assert.deepEqual(counts(await ask(box, 3, sending())), [1, 2]);
    assert.deepEqual(cyclesOf(failing.posts), ["03", "03"]);
    const [state] = (await ask(box, 0, ["channel", "list", ...IN_CLIENTS])).channels;
    assert.deepEqual([state.waiting, state.lastSentAt], [2, null]);
    assert.match(state.fault, /status 503/);

    failing.answer = () => 200;
    assert.deepEqual(counts(await ask(box, 0, RETRY)), [2, 0]);
    for (const again of [RETRY, sending()])
      assert.deepEqual(counts(await ask(box, 0, again)), [0, 0]);
    for (const posts of [failing.taken, working.posts])
      assert.deepEqual(cyclesOf(posts), ["03", "04"]);
    const [post] = working.posts;
    assert.deepEqual(
      [post.format, post.kind, post.clientName, post.text],
      ["geoloop-webhook/1", "digest", "Brindle", first.text],
    );
    assert.equal(post.headers["idempotency-key"], post.id);
  },
);

channelScenario(
  "a kill between sending and recording repeats the same id",
  async (box, { webhook }) => {
    const hook = await webhook(async () => {
      child.kill("SIGKILL");
      await ended;
      return 200;
    });
    await addWebhook(box, "hook", hook);
    const child = box.launch(GEOLOOP, sending(), { env: envOf(box) });
    const ended = once(child, "close");
    assert.deepEqual(await ended, [null, "SIGKILL"]);
    hook.answer = () => 200;
    for (const sent of [1, 0]) assert.equal((await ask(box, 0, RETRY)).sent, sent);
    assert.equal(hook.posts.length, 2);
    assert.deepEqual(hook.posts[1], hook.posts[0]);
  },
);

channelScenario("several senders at once send a message once", async (box, { webhook }) => {
  const hook = await webhook();
  await addWebhook(box, "hook", hook);
  await Promise.all([1, 2, 3].map(() => ask(box, 0, sending())));
  assert.equal(hook.posts.length, 1);
});

channelScenario(
  "a new channel gets no past, and a removed one nothing more",
  async (box, { webhook }) => {
    const [old, added] = [await webhook(() => 500), await webhook()];
    await addWebhook(box, "team", old);
    await ask(box, 3, sending());
    await ask(box, 0, ["channel", "remove", "team", ...IN_CLIENTS]);
    await addWebhook(box, "team", added);
    assert.deepEqual(counts(await ask(box, 0, RETRY)), [0, 0]);
    await ask(box, 0, sending(addCycle(box, "brindle", "04")));
    assert.deepEqual([cyclesOf(old.posts), cyclesOf(added.posts)], [["03"], ["04"]]);
  },
);

channelScenario("a channel for some clients hears of no other", async (box, { webhook }) => {
  const [all, some] = [await webhook(), await webhook()];
  const other = addCycle(box, "tallowby", "03", undefined, { name: "Tallowby Ltd" });
  await addWebhook(box, "all", all);
  await addWebhook(box, "some", some, ["--kind", "webhook", "--client", "tallowby"]);
  for (const dir of ["clients/brindle", other]) await ask(box, 0, sending(dir));
  const namesOf = ({ posts }) => posts.map(({ clientName }) => clientName);
  assert.deepEqual([all, some].map(namesOf), [["Brindle", "Tallowby Ltd"], ["Tallowby Ltd"]]);
});

channelScenario(
  "Slack gets a name as text, with no mention or markup",
  async (box, { webhook }) => {
    const hook = await webhook();
    await addWebhook(box, "slack", hook, ["--kind", "slack"]);
    const name = "<!channel> *A&B* <https://else.example|here>";
    await ask(box, 0, sending(addCycle(box, "odd", "03", undefined, { name })));
    const [{ text, mrkdwn, parse, headers }] = hook.posts;
    assert.ok(
      text.startsWith("&lt;!channel&gt; *A&amp;B* &lt;https://else.example|here&gt;, cycle"),
    );
    assert.deepEqual([mrkdwn, parse, headers["content-type"]], [false, "none", "application/json"]);
  },
);

channelScenario("a redirect is a failure, and is not followed", async (box, { webhook }) => {
  const hook = await webhook(() => 307);
  await addWebhook(box, "hook", hook);
  findProblem(await ask(box, 3, sending()), { rule: "service", shows: "never followed" });
  assert.equal(hook.posts.length, 1);
});

channelScenario(
  "a damaged message is reported, and holds up no other",
  async (box, { webhook }) => {
    const hook = await webhook(() => 500);
    await addWebhook(box, "hook", hook);
    await ask(box, 3, sending());
    const file = `clients/brindle/outbox/${box.list("clients/brindle/outbox")}`;
    box.write(file.replace(".json", " (conflicted copy).json"), box.read(file));
    box.write(file, { ...box.readJson(file), subject: "Hello\r\nBcc: eve@else.example" });
    hook.answer = () => 200;
    const answer = await ask(box, 1, sending(addCycle(box, "brindle", "04")));
    findProblem(answer, { rule: "schema", file, pointer: "/subject" });
    assert.deepEqual(cyclesOf(hook.taken), ["04"]);
  },
);
