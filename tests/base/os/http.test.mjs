// Over HTTP/2 the service receives exactly the requests that geoloop counts, whatever it resets.
import assert from "node:assert/strict";
import { constants } from "node:http2";
import { certify } from "../../support/certificate.mjs";
import { COLLECT, collecting, QUESTIONS } from "../../support/collecting.mjs";
import { PANEL } from "../../support/fixtures.mjs";
import { after, inTurn } from "../../support/service-server.mjs";
import { KEYS } from "../../support/services.mjs";

const RESETS = {
  "a closed connection": (stream) => stream.session.destroy(),
  "a refused stream": (stream) => stream.close(constants.NGHTTP2_REFUSED_STREAM),
  "a broken stream": (stream) => stream.close(constants.NGHTTP2_INTERNAL_ERROR),
};

for (const [name, reset] of Object.entries(RESETS))
  collecting(`after ${name}, no request is sent again unseen`, async (site, _, box) => {
    const server = await site.serve(PANEL, { ...certify(box, "own", "IP:127.0.0.1"), http2: true });
    // The second request stays open, so that the third could share its connection.
    const third = server.received(3);
    const fail = (_request, response) => reset(response.stream);
    server.script = inTurn(undefined, after(third), undefined, fail, undefined, fail);
    site.engine("openai", "--base-url", server.baseUrl("openai"), "--concurrency", "2");
    site.plan("--sessions", "2", "--days", "1");
    const env = { ...KEYS, SSL_CERT_FILE: box.path("own.pem") };
    const { engines } = await site.answers(0, COLLECT, { env });
    site.assertAnsweredOnce(2 * QUESTIONS);
    assert.equal(engines[0].requests, server.requests.length);
    assert.equal(site.failures.length, 2);
    assert.ok(server.connections >= server.requests.length);
  });
