// A team's workbench behind a real nginx with TLS on loopback, set up from the shipped example.
import assert from "node:assert/strict";
import { randomInt } from "node:crypto";
import { once } from "node:events";
import fs from "node:fs";
import https from "node:https";
import net from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { certify } from "./certificate.mjs";
import { ROOT } from "./sandbox.mjs";

export const IN_CLIENTS = ["--dir", "clients"];
/** A form that is only a button. */
export const PRESSED = { do: "it" };

/** It lies below the ports that Linux hands out, so no other socket takes it between restarts. */
async function freePort() {
  for (;;) {
    const port = randomInt(10_000, 32_000);
    const server = net.createServer().listen(port, "127.0.0.1");
    if (!(await once(server, "listening").catch(() => null))) continue;
    await once(server.close(), "close");
    return port;
  }
}

/** One process of the test's own, which shares no file or port with a system's nginx. */
async function startNginx(box, port, upstream) {
  const site = fs
    .readFileSync(`${ROOT}/docs/examples/nginx.conf`, "utf8")
    .replace("listen 443", `listen 127.0.0.1:${port}`)
    .replace(/\S+fullchain\.pem/, box.path("site.pem"))
    .replace(/\S+privkey\.pem/, box.path("site.key"))
    .replace(":7460", `:${upstream}`);
  const folders = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
    .map((name) => `${name}_temp_path ${name};`)
    .join(" ");
  const main = "daemon off; master_process off; pid nginx.pid; events {}";
  box.write("nginx/nginx.conf", `${main} http { ${folders}\n${site} }`);
  box.remove("nginx/nginx.pid");
  const flags = ["-p", box.path("nginx"), "-c", "nginx.conf", "-e", "stderr"];
  const nginx = box.launch("nginx", flags, { env: { PATH: `${process.env.PATH}:/usr/sbin` } });
  let log = "";
  nginx.stderr.on("data", (text) => (log += text));
  const ended = once(nginx, "close");
  while (!box.has("nginx/nginx.pid") && nginx.exitCode === null) await sleep(10);
  assert.equal(nginx.exitCode, null, log);
  return () => (nginx.kill("SIGKILL"), ended);
}

export class Team {
  async start(box, serve) {
    this.box = box;
    this.serve = serve;
    this.port = await freePort();
    this.origin = `https://127.0.0.1:${this.port}`;
    const { cert } = certify(box, "site", "IP:127.0.0.1");
    this.agent = new https.Agent({ ca: cert, keepAlive: true });
    return this;
  }

  /** Starts the workbench and its proxy, in place of any that run. */
  async restart(env = {}) {
    await this.stop();
    this.bench = await this.serve("clients", env, { flags: ["--public-url", `${this.origin}/`] });
    await this.bench.printed.next();
    const [line] = (await this.bench.printed.next()).value;
    this.upstream = /port (\d+)/.exec(line)[1];
    this.stopNginx = await startNginx(this.box, this.port, this.upstream);
  }

  async stop() {
    this.agent.destroy();
    await this.stopNginx?.();
    await this.bench?.stop();
  }

  /** Adds a person at the terminal, and gives the path of their link. */
  add(name, role, ...clients) {
    const scope = clients.length ? clients.map((each) => `--client=${each}`) : ["--all-clients"];
    const { link } = this.box.accepts([
      "person",
      "add",
      name,
      "--role",
      role,
      ...scope,
      ...IN_CLIENTS,
    ]);
    return new URL(link, this.origin).pathname;
  }

  /** Gives the secret of a new token of that person's. */
  addToken(person) {
    return this.box.accepts(["token", "add", `Of ${person}`, "--person", person, ...IN_CLIENTS])
      .token;
  }

  /** A header given as null is left out. */
  async request(path, { cookie = null, form, headers, ...options } = {}) {
    const body = options.body ?? (form && `${new URLSearchParams(form)}`);
    const posted = form && {
      origin: this.origin,
      "content-type": "application/x-www-form-urlencoded",
    };
    const sent = Object.entries({ cookie, ...posted, ...headers });
    const request = https.request({
      host: "127.0.0.1",
      port: this.port,
      path,
      method: body === undefined ? "GET" : "POST",
      headers: Object.fromEntries(sent.filter(([, value]) => value !== null)),
      servername: "",
      agent: this.agent,
    });
    const [response] = await once(request.end(body), "response");
    const text = Buffer.concat(await response.toArray()).toString();
    return { status: response.statusCode, headers: response.headers, text };
  }

  /** Gives a function that makes requests as the holder of the link. */
  async signIn(link) {
    const { status, headers } = await this.request(link, { form: PRESSED });
    assert.equal(status, 303);
    const cookie = headers["set-cookie"][0].split(";")[0];
    const visit = (path, options) => this.request(path, { cookie, ...options });
    return Object.assign(visit, { cookie, set: headers["set-cookie"][0] });
  }
}
