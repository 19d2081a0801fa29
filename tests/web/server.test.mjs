import assert from "node:assert/strict";
import { once } from "node:events";
import net from "node:net";
import { startCycle } from "../support/cycle.mjs";
import { workbenchScenario } from "../support/workbench.mjs";

workbenchScenario("hundreds of idle and slow connections stop no page", async (box, serve) => {
  startCycle(box);
  const bench = await serve();
  const { host, port } = new URL(bench.origin);
  const headers = `Host: ${host}\r\nCookie: ${bench.cookie}\r\nOrigin: ${bench.origin}\r\n`;
  const form = "Content-Type: application/x-www-form-urlencoded\r\nContent-Length: 99\r\n\r\ndo=";
  const beginnings = ["", "GET / HTTP/1.1\r\nHo", `POST /run/run/ HTTP/1.1\r\n${headers}${form}`];
  const sockets = [];
  try {
    for (let i = 0; i < 450; i++) {
      sockets.push(net.connect(Number(port), "127.0.0.1").on("error", () => {}));
      await once(sockets[i], "connect");
      sockets[i].write(beginnings[i % beginnings.length]);
    }
    assert.equal((await bench.request("/run/run/")).status, 200);
    assert.equal(sockets.filter((socket) => socket.destroyed).length, 0);
    await bench.stop();
  } finally {
    for (const socket of sockets) socket.destroy();
  }
});
