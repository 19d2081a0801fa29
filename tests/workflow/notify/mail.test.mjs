// E-mail, against a real SMTP server.
import assert from "node:assert/strict";
import { certify } from "../../support/certificate.mjs";
import {
  addCycle,
  addMail,
  ask,
  channelScenario,
  envOf,
  IN_CLIENTS,
  PASSWORD,
  USER,
} from "../../support/channels.mjs";
import { findProblem } from "../../support/sandbox.mjs";

const TEST = ["channel", "test", "desk", ...IN_CLIENTS];
const EDIT = ["channel", "edit", "desk", ...IN_CLIENTS];
const SEND = ["digest", "--send", "--dir", "clients/brindle"];

async function assertFails(box, shows, options) {
  findProblem(await ask(box, 3, TEST, options), { rule: "service", shows });
}

for (const mode of ["tls", "starttls"])
  channelScenario(
    `a digest arrives by ${mode}, after an encrypted login`,
    async (box, { mail }) => {
      const server = await mail(mode);
      await addMail(box, "desk", server, [
        "--security",
        mode,
        "--to",
        "cy@a.example; di@b.example",
      ]);
      const digest = await ask(box, 0, SEND);
      const { logins, mails } = await server.stop();
      assert.deepEqual(logins, [{ login: USER, encrypted: true }]);
      assert.equal(mails.length, 1);
      const [{ sender, recipients, headers, text }] = mails;
      assert.deepEqual([sender, text, headers.Subject], [USER, digest.text, digest.subject]);
      assert.deepEqual(recipients, ["bo@agency.example", "cy@a.example", "di@b.example"]);
      assert.equal(headers.To, recipients.join(", "));
      const stored = box.readJson(`clients/brindle/outbox/${box.list("clients/brindle/outbox")}`);
      assert.equal(headers["Message-ID"], `<${stored.id}@agency.example>`);
      assert.equal(Date.parse(headers.Date), Date.parse(stored.queuedAt.replace(/\.\d+/, "")));
    },
  );

channelScenario("a client's name stays in the body, on one line", async (box, { mail }) => {
  const server = await mail("starttls");
  await addMail(box, "desk", server);
  const name = "Café 🧾\r\nBcc: eve@else.example\r\n.\r\nQUIT";
  await ask(box, 0, ["digest", "--send", "--dir", addCycle(box, "odd", "03", undefined, { name })]);
  const [{ recipients, headers, text }] = (await server.stop()).mails;
  assert.deepEqual(recipients, ["bo@agency.example"]);
  assert.doesNotMatch(JSON.stringify(headers), /Caf|eve@|Bcc|Brindle/);
  assert.match(text, /^Café 🧾\\\w+\\nBcc: eve@else.example.*QUIT, cycle 03\n/);
});

channelScenario("a server that offers no TLS gets no password", async (box, { mail }) => {
  const server = await mail("plain");
  await addMail(box, "desk", server);
  await assertFails(box, "does not offer STARTTLS");
  await ask(box, 0, [...EDIT, "--security", "tls"]);
  await assertFails(box, "may need STARTTLS");
  assert.deepEqual(await server.stop(), { logins: [], mails: [] });
});

for (const mode of ["tls", "starttls"])
  channelScenario(`a certificate of another signer or name ends ${mode}`, async (box, { mail }) => {
    const server = await mail(mode, { holder: "DNS:else.example" });
    await addMail(box, "desk", server, ["--security", mode]);
    await assertFails(box, "not trusted");
    box.remove("mail.pem");
    const second = await mail(mode);
    await ask(box, 0, [...EDIT, "--port", second.port, "--security", mode, "--secret-file=-"], {
      input: PASSWORD,
    });
    certify(box, "other", "IP:127.0.0.1");
    await assertFails(box, "not trusted", {
      env: { ...envOf(box), SSL_CERT_FILE: box.path("other.pem") },
    });
    for (const each of [server, second])
      assert.deepEqual(await each.stop(), { logins: [], mails: [] });
  });

channelScenario(
  "a wrong password or recipient is told apart, and can be mended",
  async (box, { mail }) => {
    const server = await mail("starttls");
    await addMail(box, "desk", server, ["--to", "nobody@agency.example"], "wrong");
    await assertFails(box, "refused the user name or the password");
    await ask(box, 0, [...EDIT, "--secret-file=-"], { input: PASSWORD });
    findProblem(await ask(box, 3, SEND), {
      rule: "service",
      shows: "a recipient, with the code 550",
    });
    await ask(box, 0, [...EDIT, "--to", "bo@agency.example"]);
    assert.equal((await ask(box, 0, ["channel", "retry", ...IN_CLIENTS])).sent, 1);
    assert.equal((await server.stop()).mails.length, 1);
  },
);

channelScenario("a password never follows its channel to another server", async (box, { mail }) => {
  const [first, second] = [await mail("starttls"), await mail("starttls")];
  await addMail(box, "desk", first);
  for (const change of [
    ["--port", second.port],
    ["--server", "localhost"],
    ["--user", "cy"],
  ])
    findProblem(await ask(box, 2, [...EDIT, ...change]), { shows: "never sent to another server" });
  const file = "clients/digest-channels.json";
  box.write(file, box.read(file).replace(`"port": ${first.port}`, `"port": ${second.port}`));
  await assertFails(box, "holds no login for this mail server");
  assert.deepEqual(await second.stop(), { logins: [], mails: [] });
});

channelScenario("a relay that takes no login needs no password", async (box, { mail }) => {
  const server = await mail("starttls", { user: "" });
  await addMail(box, "desk", server);
  await ask(box, 0, [...EDIT, "--no-login"]);
  await ask(box, 0, TEST);
  assert.doesNotMatch(box.read("config/geoloop/secrets.json"), /9f3Kq/);
  const { logins, mails } = await server.stop();
  assert.deepEqual([logins, mails[0].headers.Subject], [[], "geoloop test message"]);
});

channelScenario(
  "a message that the server refuses holds up no later one",
  async (box, { mail }) => {
    const server = await mail("starttls");
    await addMail(box, "desk", server);
    const rename = (name) =>
      box.accepts(["client", "rename", "--name", name, "--dir=clients/brindle"]);
    rename("Spamwell");
    findProblem(await ask(box, 3, SEND), { shows: "the message, with the code 554" });
    rename("Brindle");
    const { sent, waiting } = await ask(box, 3, SEND);
    assert.deepEqual([sent, waiting, (await server.stop()).mails.length], [1, 1, 1]);
  },
);
