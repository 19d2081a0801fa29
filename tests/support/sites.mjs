// Invented sites on loopback, for the fetcher. With `sites.env` it reaches these and nothing else.
//
//   const sites = await serveSites(box, {
//     "brindle.example": { "/robots.txt": "User-agent: *\nDisallow: /x", "/": "<h1>Brindle</h1>" },
//     "reviews.example": { "/best": { status: 403, headers: { "cf-mitigated": "challenge" } } },
//   });
//   await sites.accepts(["site", "check", "--dir", "run"]);
//   sites.close();
//
// A page is a text, {status, headers, body}, or a function of (request, response). Any other path is
// a 404. `sites.pages` may be changed between commands. Both http and https are served.
import { once } from "node:events";
import http from "node:http";
import https from "node:https";
import { text } from "node:stream/consumers";
import { certify } from "./certificate.mjs";
import { assertStatus, GEOLOOP } from "./sandbox.mjs";

export const movedTo = (location, status = 301) => ({ status, headers: { location } });

class Sites {
  /** Each has its `url`, `headers` and `at` (ms). */
  requests = [];
  #servers = [];

  async listen(box, pages) {
    Object.assign(this, { box, pages });
    const hosts = Object.keys(pages);
    const tls = certify(box, "sites", hosts.map((host) => `DNS:${host}`).join(","));
    this.#servers = [
      http.createServer((request, response) => this.#serve("http", request, response)),
      https.createServer(tls, (request, response) => this.#serve("https", request, response)),
    ];
    await Promise.all(
      this.#servers.map((server) => once(server.listen(0, "127.0.0.1").unref(), "listening")),
    );
    const [plain, secure] = this.#servers.map((server) => server.address().port);
    this.plainPort = plain;
    this.env = {
      GEOLOOP_TEST_SITES: hosts
        .map((host) => `${host}:80=${plain} ${host}:443=${secure}`)
        .join(" "),
      SSL_CERT_FILE: box.path("sites.pem"),
    };
    return this;
  }

  /** The addresses that were asked for since the last call. */
  takeUrls() {
    return this.requests.splice(0).map(({ url }) => url);
  }

  /** Runs geoloop with --json. The sandbox's own way would block these servers. */
  async answers(status, args, env) {
    const child = this.box.launch(GEOLOOP, [...args, "--json"], { env: { ...this.env, ...env } });
    const [stdout, stderr, [exit, signal]] = await Promise.all([
      text(child.stdout),
      text(child.stderr),
      once(child, "close"),
    ]);
    assertStatus({ status: exit, signal, stdout, stderr }, status, `geoloop ${args.join(" ")}`);
    return JSON.parse(stdout);
  }

  accepts(args, env) {
    return this.answers(0, args, env);
  }

  close() {
    for (const server of this.#servers) {
      server.close();
      server.closeAllConnections();
    }
  }

  #serve(scheme, request, response) {
    const { headers, url } = request;
    this.requests.push({ url: `${scheme}://${headers.host}${url}`, headers, at: Date.now() });
    const page = this.pages[headers.host]?.[url] ?? { status: 404, body: "Not found" };
    if (typeof page === "function") return page(request, response);
    const reply = typeof page === "string" ? { body: page } : page;
    const type = url.endsWith(".txt") ? "text/plain" : "text/html; charset=utf-8";
    response.writeHead(reply.status ?? 200, { "content-type": type, ...reply.headers });
    response.end(reply.body);
  }
}

export const serveSites = (box, pages) => new Sites().listen(box, pages);
