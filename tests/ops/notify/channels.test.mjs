// Setting up channels, and where their secrets are kept.
import assert from "node:assert/strict";
import fs from "node:fs";
import {
  addCycle,
  addMail,
  addWebhook,
  ask,
  assertNoSecret,
  channelScenario,
  IN_CLIENTS,
  PASSWORD,
  TOKEN,
  USER,
} from "../../support/channels.mjs";
import { readState } from "../../support/disk.mjs";
import { findProblem } from "../../support/sandbox.mjs";

const SECRETS = "config/geoloop/secrets.json";
const LIST = ["channel", "list", ...IN_CLIENTS];
const ADD = ["channel", "add", "new", ...IN_CLIENTS];
const MAIL = ["--kind=email", "--server=mail.example", `--from=${USER}`, `--to=${USER}`];
const mailWith = (position, flag) => Object.assign([...MAIL], { [position]: flag });
const HOOK = ["--kind=slack", "--secret-file=-"];
const ADDRESS = `https://hooks.example/${TOKEN}`;

channelScenario(
  "secrets are in one private file, until their channels go",
  async (box, { webhook }) => {
    await addWebhook(box, "hook", await webhook());
    fs.chmodSync(box.path(SECRETS), 0o644);
    await ask(box, 0, ["digest", "--send", "--dir", "clients/brindle"]);
    await addMail(box, "desk", { port: "587" });
    const modes = [SECRETS, "config/geoloop"].map(
      (name) => fs.statSync(box.path(name)).mode & 0o777,
    );
    assert.deepEqual(modes, [0o600, 0o700]);
    assert.equal(box.readJson(SECRETS).secrets[1].value, PASSWORD);
    assertNoSecret([...readState(box.path("clients")).values()].join());
    for (const name of ["hook", "desk"])
      await ask(box, 0, ["channel", "remove", name, ...IN_CLIENTS]);
    assertNoSecret([...readState(box.folder).values()].join());
  },
);

channelScenario("without XDG_CONFIG_HOME they are under HOME, and else nowhere", async (box) => {
  findProblem(await ask(box, 1, [...ADD, ...HOOK], { input: ADDRESS, env: {} }), {
    rule: "key-missing",
  });
  assert.deepEqual(box.list("clients"), ["brindle"]);
  await ask(box, 0, [...ADD, ...HOOK], { input: ADDRESS, env: { HOME: box.path("home") } });
  assert.ok(box.has("home/.config/geoloop/secrets.json"));
  assert.equal((await ask(box, 0, LIST)).channels[0].ready, false);
  findProblem(await ask(box, 3, ["channel", "test", "new", ...IN_CLIENTS]), {
    shows: `${box.path(SECRETS)} holds no address`,
  });
});

channelScenario(
  "a damaged file of secrets is neither quoted nor replaced",
  async (box, { webhook }) => {
    await addWebhook(box, "hook", await webhook());
    const damaged = box.read(SECRETS).replace(`${TOKEN}"`, `${TOKEN}\t"`);
    box.write(SECRETS, damaged);
    findProblem(await ask(box, 1, [...ADD, ...HOOK], { input: ADDRESS }), {
      rule: "schema",
      shows: "damaged",
    });
    findProblem(await ask(box, 3, ["channel", "test", "hook", ...IN_CLIENTS]), {
      shows: "damaged",
    });
    assert.equal(box.read(SECRETS), damaged);
  },
);

channelScenario("a secret is read as editors save it", async (box) => {
  const saved = [`\ufeff${ADDRESS}\r\n`, Buffer.from(`\ufeff ${ADDRESS}\r\n\r\n`, "utf16le")];
  for (const [i, input] of saved.entries())
    await ask(box, 0, ["channel", "add", `hook ${i}`, ...HOOK, ...IN_CLIENTS], { input });
  assert.deepEqual(
    box.readJson(SECRETS).secrets.map(({ value }) => value),
    [ADDRESS, ADDRESS],
  );
});

channelScenario(
  "faulty settings are refused, with nothing stored and no secret shown",
  async (box) => {
    addCycle(box, "twin", "03");
    const cases = [
      [2, HOOK, `http://hooks.example/${TOKEN}`, "starts with https://"],
      [2, HOOK, `${ADDRESS}\n${ADDRESS}`, "on one line"],
      [1, HOOK, ADDRESS.repeat(1000), "a short text"],
      [1, ["--kind=slack", `--secret-file=${ADDRESS}`], "", "Give a file"],
      [2, ["--kind=slack"], "", "the webhook's address"],
      [2, [...HOOK, "--port=25"], ADDRESS, "only for e-mail"],
      [1, [...HOOK, "--client=Nobody"], ADDRESS, "No client"],
      [1, [...HOOK, "--client=Brindle"], ADDRESS, "More than one client"],
      [2, MAIL.slice(0, -1), "", "E-mail needs --to"],
      [2, [...MAIL, "--to=a@b.example\r\nBcc:eve@else.example"], "", "bare addresses"],
      [1, mailWith(2, "--from=Ada <a@b.example>"), "", "not an e-mail address"],
      [1, mailWith(1, `--server=ada:${TOKEN}@mail.example`), "", "bare name"],
      [2, [...MAIL, "--user=ada"], "", "Give the password"],
      [2, [...MAIL, "--secret-file=-"], PASSWORD, "no --user"],
    ];
    for (const [status, flags, input, shows] of cases)
      findProblem(await ask(box, status, [...ADD, ...flags], { input }), { shows });
    assert.deepEqual([box.list("clients"), box.has("config")], [["brindle", "twin"], false]);
  },
);

channelScenario("the port and the encryption follow each other", async (box) => {
  const settled = async (args) => {
    const { port, security } = (await ask(box, 0, args)).channels[0].mail;
    return `${port} ${security}`;
  };
  assert.equal(await settled([...ADD, ...MAIL]), "587 starttls");
  for (const [flag, expected] of [
    ["--security=tls", "465 tls"],
    ["--port=2525", "2525 starttls"],
    ["--security=tls", "2525 tls"],
    ["--port=465", "465 tls"],
  ])
    assert.equal(await settled(["channel", "edit", "new", flag, ...IN_CLIENTS]), expected);
});

channelScenario("a channel is seen from above and below, and its name is taken", async (box) => {
  await ask(box, 0, ["channel", "add", "own", ...MAIL, "--dir=clients/brindle/03"]);
  await ask(box, 0, [...ADD, ...MAIL, "--client=Brindle"]);
  for (const dir of ["clients", "clients/brindle"]) {
    const { channels } = await ask(box, 0, ["channel", "list", "--dir", dir]);
    assert.deepEqual(channels.map((each) => [each.name, each.dir, each.clients]).sort(), [
      ["new", box.path("clients"), ["Brindle"]],
      ["own", box.path("clients/brindle"), null],
    ]);
  }
  const { id } = box.readJson("clients/brindle/client.json");
  await ask(box, 0, [
    "channel",
    "edit",
    "new",
    "--client",
    id,
    "--dir",
    addCycle(box, "other", "03"),
  ]);
  findProblem(await ask(box, 1, [...ADD, ...MAIL]), { rule: "duplicate-id" });
  findProblem(await ask(box, 1, ["channel", "remove", "owm", ...IN_CLIENTS]), { shows: '"own"?' });
  const { channels } = await ask(box, 0, [
    "channel",
    "edit",
    "new",
    "--all-clients",
    ...IN_CLIENTS,
  ]);
  assert.equal(channels[0].clients, null);
});
