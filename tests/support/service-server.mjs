// A loopback server that plays every service in services.mjs. It checks and records each request,
// and `script` chooses what happens to it: one of the acts below, or by default a good answer.
import { randomUUID } from "node:crypto";
import { EventEmitter, once } from "node:events";
import http from "node:http";
import http2 from "node:http2";
import https from "node:https";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { SERVICES, USUAL } from "./services.mjs";

/** @typedef {(request: any, response: http.ServerResponse) => unknown} Act */

/** @returns {Act} */
export const reply = (status, body, headers) => (_, response) =>
  response
    .writeHead(status, { "content-type": "application/json", ...headers })
    .end(typeof body === "string" ? body : JSON.stringify(body));

const answerTo = (request, changes) =>
  SERVICES[request.service].answer({ id: randomUUID(), ...USUAL, ...changes }, request);

const own = (name) => (request, response) => {
  const { status, body } = SERVICES[request.service][name];
  reply(status, body)(request, response);
};

/** `changes` may hold `model`, `link`, `paused` (Anthropic) and `deferred` (SerpApi). */
export const answer = (changes) => (request, response) =>
  reply(200, answerTo(request, changes))(request, response);

/** Acts once `wait`, a promise or a number of milliseconds, is over. */
export const after =
  (wait, act = answer()) =>
  async (request, response) => {
    await (typeof wait === "number" ? sleep(wait) : wait);
    act(request, response);
  };

export const badKey = own("badKey");
export const noCredit = own("noCredit");
export const rateLimit = (headers) =>
  reply(429, { error: { message: "Slow down", code: "rate_limit_exceeded" } }, headers);
export const serverError = (status = 500, headers) =>
  reply(status, { error: { message: "Broke", type: "server_error" } }, headers);
export const proxyPage = (status) =>
  reply(status, "<html><h1>Gateway trouble</h1></html>", { "content-type": "text/html" });
export const redirect = (status, location) => reply(status, "", { location });
export const errorIn200 = (request, response) =>
  reply(200, SERVICES[request.service].errorIn200)(request, response);
export const stall = () => {};
export const hangUp = (_, response) => response.destroy();

export function cutOff(request, response) {
  const body = JSON.stringify(answerTo(request));
  response.writeHead(200, { "content-length": Buffer.byteLength(body) });
  response.write(body.slice(0, body.length / 2), () => response.destroy());
}

export const oversized = (request, response) =>
  reply(200, { ...answerTo(request), padding: "x".repeat(9 << 20) })(request, response);

/** An answer, or with another status an error, that repeats the request's credentials. */
export const echoKey = (status) => (request, response) => {
  const { authorization = "", "x-api-key": key = "" } = request.headers;
  const login = authorization.startsWith("Basic ") ? atob(authorization.slice(6)) : "";
  const echo = [authorization, key, login, request.query.api_key, request.url].join(" ");
  const body = status === 200 ? { ...answerTo(request), echo } : { error: { message: echo } };
  reply(status, JSON.stringify(body).replaceAll("/", "\\/"))(request, response);
};

/** A script that gives each request the next act, and answers the rest. */
export function inTurn(...acts) {
  return () => acts.shift();
}

class ServiceServer extends EventEmitter {
  /** Each has its `service`, `question`, `at` (ms) and `concurrent`, itself included. */
  requests = [];
  /** Why requests were refused. A test expects none. */
  complaints = [];
  connections = 0;
  /** @type {(request: any) => Act | undefined} */
  script = () => undefined;
  origin = "";
  #open = new Set();
  #sockets = new Set();
  #questions;
  #server;

  async listen(questions, tls) {
    this.#questions = questions;
    const serve = (message, response) =>
      this.#serve(message, response).catch(() => response.destroy());
    const createSecure = tls?.http2 ? http2.createSecureServer : https.createServer;
    this.#server = tls ? createSecure(tls, serve) : http.createServer(serve);
    this.#server.on("connection", (socket) => {
      this.connections++;
      this.#sockets.add(socket.on("close", () => this.#sockets.delete(socket)));
    });
    await once(this.#server.listen(0, "127.0.0.1"), "listening");
    this.origin = `${tls ? "https" : "http"}://127.0.0.1:${this.#server.address().port}`;
    return this;
  }

  baseUrl(service) {
    return `${this.origin}/${service}${SERVICES[service].base}`;
  }

  requestsTo(service) {
    return this.requests.filter((request) => request.service === service);
  }

  /** Resolves once that many requests have come. */
  async received(count) {
    while (this.requests.length < count) await once(this, "request");
  }

  close() {
    this.#server.close();
    for (const socket of this.#sockets) socket.destroy();
  }

  #check(request, body) {
    const { pathname } = new URL(request.url, this.origin);
    const prefix = `/${request.service}${SERVICES[request.service].base}`;
    request.path = pathname.startsWith(prefix) ? pathname.slice(prefix.length) : pathname;
    request.body = body ? JSON.parse(body) : null;
    request.question = SERVICES[request.service].check(request);
    if (!this.#questions.includes(request.question)) throw new Error(`asked ${request.question}`);
  }

  async #serve(message, response) {
    const { method, url, headers } = message;
    const query = Object.fromEntries(new URL(url, this.origin).searchParams);
    const request = { service: url.split("/")[1], method, url, headers, query, at: Date.now() };
    this.#open.add(request);
    request.concurrent = [...this.#open].filter((o) => o.service === request.service).length;
    for (const event of ["prefinish", "close"])
      response.on(event, () => this.#open.delete(request));
    const body = await text(message);
    let act;
    try {
      this.#check(request, body);
      act = this.script(request) ?? answer();
    } catch (error) {
      this.complaints.push(`${method} ${url} ${body}: ${error.message}`);
      act = reply(400, { error: { message: "The test server refuses this request" } });
    }
    this.requests.push(request);
    this.emit("request");
    await act(request, response);
  }
}

/** Serves the panel's questions, and no others. `tls` holds a `key`, a `cert` and perhaps `http2`. */
export function startServiceServer(panel, tls) {
  return new ServiceServer().listen(
    panel.prompts.map((prompt) => prompt.text),
    tls,
  );
}
