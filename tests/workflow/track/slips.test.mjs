// What a person in a hurry types around tracking.
import assert from "node:assert/strict";
import { startWebhook } from "../../support/channels.mjs";
import { assertShows } from "../../support/sandbox.mjs";
import { ACME, tracking } from "../../support/tracking.mjs";

tracking("a channel gets the figures that tracking sent only once", async (agency, _, box) => {
  const hook = await startWebhook();
  try {
    const secret = ["--secret-file", box.write("hook.txt", hook.url)];
    const add = (name) =>
      agency.accepts("channel", "add", name, "--kind=webhook", ...secret, "--dir=clients");
    const send = async () => (await agency.answers(0, "digest", "--send", "--dir", ACME)).sent;
    agency.addClient("weekly");
    add("first");
    assert.equal((await agency.track()).messagesSent, 1);
    add("later");
    assert.deepEqual([await send(), await send()], [1, 0]);
  } finally {
    await hook.stop();
  }
});

tracking("a count may have separators, but only between thousands", (agency, _, box) => {
  agency.addClient("weekly");
  for (const typed of ["2,000", "2.000", "2 000", "2\u202f000", "2'000"])
    assert.equal(agency.setCap(typed).monthlyUse.cap, 2000);
  for (const typed of ["2,5", "20,00", "0,200", "1,000.000", "2,000,"])
    box.exits(2, ["client", "cadence", "--monthly-cap", typed, "--dir", ACME]);
});

tracking("a mail server may come with its port", (agency, _, box) => {
  agency.addClient("weekly");
  const adding = [
    "channel",
    "add",
    "desk",
    "--kind=email",
    "--to=a@b.example",
    "--from=a@b.example",
    "--server=localhost:465",
    "--dir=clients",
  ];
  assertShows(
    box.exits(2, [...adding, "--port=587"], { env: agency.env }).stderr,
    "ends in the port 465",
  );
  agency.accepts(...adding);
  const { host, port, security } = box.readJson("clients/digest-channels.json").channels[0].mail;
  assert.deepEqual([host, port, security], ["localhost", 465, "tls"]);
});

tracking("a mistyped folder is not said to be tracked", (agency, _, box) => {
  const { stderr } = box.exits(1, ["track", "--dir=cleints"], { env: agency.env });
  assertShows(stderr, "cleints", "Nothing was written");
  assert.doesNotMatch(stderr, /All else/);
});
