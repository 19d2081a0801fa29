import assert from "node:assert/strict";
import { assertHas } from "../../support/expect.mjs";
import { assertShows, scenario } from "../../support/sandbox.mjs";

const FILE = "User-agent: *\nAllow: /\n\nUser-agent: GPTBot\nDisallow: /shop # closed\n";
const ask = (agent, url) => ["site", "robots", "--file", "robots.txt", "--agent", agent, url];

scenario("site robots gives the deciding line, with no run and no network", (box) => {
  box.write("robots.txt", FILE);
  assertHas(box.answers(0, ask("gptbot/1.2", "https://brindle.example/shop/café")), {
    allowed: false,
    line: 5,
    rule: "Disallow: /shop",
    group: "GPTBot",
    truncated: false,
  });
  assertHas(box.answers(0, ask("GPTBot", "/")), { allowed: true, line: null, rule: null });
  assertShows(box.exits(0, ask("Claude-User", "/shop")).stdout, "Allowed by line 2", "Allow: /");
  assert.match(box.exits(2, ask("Mozilla/5.0 (GPTBot)", "/")).stderr, /not a crawler's name/);
  assertHas(box.answers(0, ask("Claude-User", "brindle.example/shop")), { allowed: true, line: 2 });
  assert.match(box.exits(2, ask("GPTBot", "pricing.html")).stderr, /not a web address/);
});
