// Mail servers and webhooks on loopback, and a folder of clients whose digests go to them.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import http from "node:http";
import readline from "node:readline";
import { text } from "node:stream/consumers";
import { certify } from "./certificate.mjs";
import { BRINDLE, FAILED, KESTWICK, labels, observation, PANEL } from "./fixtures.mjs";
import { assertStatus, GEOLOOP, ROOT } from "./sandbox.mjs";
import { workbenchScenario } from "./workbench.mjs";

export const USER = "ada@agency.example";
export const PASSWORD = " pâss word:9f3Kq";
export const TOKEN = "T0K3N-7hx9";
export const IN_CLIENTS = ["--dir", "clients"];

/** Keeps secrets inside the sandbox, and trusts its mail servers. */
export const envOf = (box) => ({
  XDG_CONFIG_HOME: box.path("config"),
  SSL_CERT_FILE: box.path("mail.pem"),
});

/** `stop()` gives all that the server saw: `logins` and `mails`. */
export async function startMailServer(box, mode, { user = USER, holder = "IP:127.0.0.1" } = {}) {
  if (!box.has("mail.pem")) certify(box, "mail", holder);
  const script = `${ROOT}tests/support/smtp_server.py`;
  // Debian's package is for the system's own Python.
  const child = spawn("/usr/bin/python3", [script, mode, "mail.pem", "mail.key", user, PASSWORD], {
    cwd: box.folder,
    stdio: ["pipe", "pipe", "inherit"],
  });
  const ended = once(child, "close");
  const lines = readline.createInterface({ input: child.stdout });
  const events = [];
  lines.on("line", (line) => events.push(JSON.parse(line)));
  await Promise.race([once(lines, "line"), ended]);
  assert.ok(events.length, "The mail server did not start. Install python3-aiosmtpd.");
  return {
    port: `${events[0].port}`,
    async stop() {
      child.stdin.end();
      await ended;
      const having = (member) => events.filter((event) => member in event);
      return { logins: having("login"), mails: having("text") };
    },
  };
}

/** `answer(post)` gives the status. The reply repeats the address, as some services do. */
export async function startWebhook(answer = () => 200) {
  const hook = { posts: [], taken: [], answer };
  const server = http.createServer(async (request, response) => {
    const post = { ...JSON.parse(await text(request)), headers: request.headers };
    hook.posts.push(post);
    const status = await hook.answer(post);
    if (status === 200) hook.taken.push(post);
    response.writeHead(status, { location: `${hook.url}/moved` }).end(request.url);
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  hook.url = `http://127.0.0.1:${server.address().port}/hooks/${TOKEN}`;
  hook.stop = () => server.close();
  return hook;
}

/** Runs geoloop while this process goes on serving. No secret may be in what it prints. */
export async function ask(box, status, args, { input = "", env = envOf(box) } = {}) {
  const child = box.launch(GEOLOOP, [...args, "--json"], { env });
  child.stdin.on("error", () => {}).end(input);
  const [stdout, stderr, [code, signal]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, "close"),
  ]);
  assertStatus({ status: code, signal, stdout, stderr }, status, `geoloop ${args.join(" ")}`);
  assertNoSecret(stdout + stderr);
  return JSON.parse(stdout);
}

export function assertNoSecret(shown) {
  for (const secret of [TOKEN, PASSWORD.slice(-5)]) assert.ok(!shown.includes(secret), shown);
}

export const addWebhook = (box, name, hook, flags = ["--kind", "webhook"]) =>
  ask(box, 0, ["channel", "add", name, ...flags, "--secret-file", "-", ...IN_CLIENTS], {
    input: `${hook.url}\n`,
  });

export const mailFlags = ({ port }) => [
  ...["--kind", "email", "--server", "127.0.0.1", "--port", port],
  ...["--user", USER, "--to", "bo@agency.example", "--secret-file", "-"],
];

export const addMail = (box, name, server, flags = [], input = `${PASSWORD}\r\n`) =>
  ask(box, 0, ["channel", "add", name, ...mailFlags(server), ...flags, ...IN_CLIENTS], { input });

const TWENTY = {
  ...PANEL,
  prompts: Array.from({ length: 20 }, (_, i) => ({
    ...PANEL.prompts[0],
    id: `q${i}`,
    text: `Which invoicing tool suits trade number ${i}?`,
  })),
};

function recordsOfCycle(month, engines) {
  const records = [];
  for (const [
    surface,
    { asked = 20, client, rival = 0, failed, model = "house-1" },
  ] of Object.entries(engines))
    for (const [i, prompt] of TWENTY.prompts.slice(0, asked).entries())
      for (const [subject, count] of [
        [BRINDLE, client],
        [KESTWICK, rival],
      ])
        records.push(
          observation(`${month}-${records.length}`, {
            ...{ surface, model, subject, promptId: prompt.id, promptText: prompt.text },
            sessionId: `${month}-${surface}-${i}`,
            observedAt: `2024-${month}-04T09:00:00Z`,
            reviewedAt: `2024-${month}-05T09:00:00Z`,
            classification: labels({ mentioned: i < count }),
            ...(failed && FAILED),
          }),
        );
  return records;
}

/**
 * Adds the reviewed cycle clients/FOLDER/MONTH, of twenty questions. Each engine has the number of
 * questions on which the `client` and the `rival` are mentioned, and may have `asked` or `failed`.
 */
export function addCycle(
  box,
  folder,
  month,
  engines = { perplexity: { client: 5 } },
  { name = "Brindle", sample = false } = {},
) {
  const client = `clients/${folder}`;
  const dir = ["--dir", `${client}/${month}`];
  if (box.has(client)) {
    box.accepts(["init", ...dir, "--from", client]);
  } else {
    box.accepts(["client", "new", "New", "--dir", client]);
    box.write(`${client}/client.json`, { ...box.readJson(`${client}/client.json`), name });
    box.accepts(["init", ...dir, "--panel", box.write("twenty.json", { ...TWENTY, sample })]);
    box.accepts(["subject", "add", "Kestwick", "--domain", KESTWICK.domain, ...dir]);
  }
  box.accepts([
    "import",
    "--input",
    box.write("cycle.jsonl", recordsOfCycle(month, engines)),
    ...dir,
  ]);
  return client;
}

/** A scenario with one client, whose body is given `{ mail(mode), webhook(answer), serve }`. */
export function channelScenario(name, body) {
  workbenchScenario(name, async (box, serve) => {
    const started = [];
    const kept = async (starting) => started[started.push(await starting) - 1];
    addCycle(box, "brindle", "03");
    try {
      await body(box, {
        mail: (...settings) => kept(startMailServer(box, ...settings)),
        webhook: (answer) => kept(startWebhook(answer)),
        serve: () => serve("clients", envOf(box)),
      });
    } finally {
      await Promise.all(started.map((server) => server.stop()));
    }
  });
}
