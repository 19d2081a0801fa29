import assert from "node:assert/strict";
import {
  addWebhook,
  ask,
  assertNoSecret,
  channelScenario,
  IN_CLIENTS,
  PASSWORD,
  USER,
} from "../../support/channels.mjs";
import { assertAccessible, assertMarks, click, sees } from "../../support/workbench.mjs";

const follow = (page, name) => page.getByRole("link", { name, exact: true }).click();

channelScenario(
  "an e-mail channel is added, tested, changed and removed",
  async (box, { mail, serve }) => {
    const server = await mail("starttls");
    const page = await (await serve()).open();
    const type = (name, value) => page.locator(`input[name="${name}"]`).fill(value);
    await follow(page, "Digests");
    await follow(page, "E-mail");
    const typed = {
      name: "<b>Desk</b>",
      to: "bo",
      server: "127.0.0.1",
      port: server.port,
      user: USER,
    };
    for (const [name, value] of Object.entries({ ...typed, secret: PASSWORD }))
      await type(name, value);
    await page.getByLabel("Brindle").check();
    await click(page, "Add the channel");
    await assertMarks(page, "bare addresses", ["to"]);
    assertNoSecret(await page.content());
    await assertAccessible(page);
    await type("to", "bo@agency.example, cy@agency.example");
    await type("secret", PASSWORD);
    await click(page, "Add the channel");
    await sees(page.getByRole("region", { name: typed.name }), "Clients: Brindle.");
    await click(page, "Send a test");
    await sees(page, "Check that it arrived");
    await assertAccessible(page);

    await follow(page, "Change the channel");
    assertNoSecret(await page.content());
    await type("server", "localhost");
    await click(page, "Save");
    await assertMarks(page, "never sent to another server", ["secret"]);
    await type("server", typed.server);
    await page.getByLabel("Brindle").uncheck();
    await click(page, "Save");
    await sees(page, "Clients: all in the folder “clients”.");
    await follow(page, "Change the channel");
    await click(page, "Remove this channel");
    await sees(page, "The channel is removed.");
    assert.deepEqual(box.readJson("config/geoloop/secrets.json").secrets, []);
    const { mails } = await server.stop();
    assert.deepEqual(
      mails.map(({ recipients }) => recipients.length),
      [2],
    );
  },
);

channelScenario(
  "a failing webhook shows why, and what waits can be sent",
  async (box, { webhook, serve }) => {
    const hook = await webhook(() => 404);
    await addWebhook(box, "team", hook, ["--kind", "slack"]);
    await ask(box, 3, ["digest", "--send", "--dir", "clients/brindle"]);
    const page = await (await serve()).open("/digests");
    await sees(page, "1 message waits. The webhook answered with the status 404.");
    await click(page, "Send a test");
    await sees(page, 'Nothing could be sent to the channel "team"');
    assertNoSecret(await page.content());
    hook.answer = () => 200;
    await click(page, "Send what waits");
    await sees(page, "Last sent on");
    assert.equal(hook.taken.length, 1);
    assert.equal((await ask(box, 0, ["channel", "list", ...IN_CLIENTS])).channels[0].waiting, 0);
  },
);

channelScenario(
  "the page of last resort gives back all that was typed but the secret",
  async (box, { serve }) => {
    box.write("clients/digest-channels.json", "{");
    const form = { do: "add", kind: "email", name: "My desk", secret: PASSWORD };
    const { status, text } = await (await serve()).request("/digests", { form });
    assert.deepEqual([status, text.includes("My desk")], [422, true]);
    assertNoSecret(text);
  },
);
