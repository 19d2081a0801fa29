// Every page in English and French, and none that names a command, a flag or a path on the server.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { importHistory } from "../../support/tracked-history.mjs";
import { workbenchScenario } from "../../support/workbench.mjs";

const TEMPLATES = new URL("../../../data/web/", import.meta.url);
/** Names, which are the same in every language. */
const NAMES =
  /geoloop|Google Analytics|Matomo|Plausible|Search Console|Bing Webmaster Tools|Slack|STARTTLS|UTC|PDF|JSON|CSV|Markdown|HTML|Ctrl|English|markdown|html|text$/g;
const ENGLISH =
  /(?<![\p{L}_./=-])(the|of|is|are|and|with|this|to|not|for|it|answers?)(?![\p{L}_=-])/iu;
const FOR_TERMINALS = /`geoloop|geoloop (serve|[a-z]+ (--|[a-z]+ --))|(^|[\s(“"])--[a-z]|\[\[/;
/** The reason that is stored with the one failed attempt. */
const STORED = "The export has no answer for this attempt.";
const FRENCH = { "accept-language": "de-CH, fr-CA;q=0.9, en;q=0.8" };

/** What a person reads or hears, a text at a time. */
function textsOf(html) {
  const spoken = [...html.matchAll(/\b(?:aria-label|placeholder|title|alt)="([^"]*)"/g)];
  const shown = html.replace(/<(style|textarea)\b[^]*?<\/\1>/g, "").split(/<[^>]*>/);
  return [...spoken.map(([, text]) => text), ...shown].map((text) => text.trim()).filter(Boolean);
}

test("every text of a template is marked for translation", () => {
  const unmarked = ["", "pages/", "parts/"].flatMap((folder) =>
    readdirSync(new URL(folder, TEMPLATES))
      .filter((name) => name.endsWith(".html") && name !== "control.html")
      .flatMap((name) => {
        const template = readFileSync(new URL(folder + name, TEMPLATES), "utf8");
        return textsOf(
          template.replace(
            /placeholder="[^"]*"|\[\[[^]*?\]\]|\{\{.*?\}\}+|<(kbd|code)>.*?<\/\1>/g,
            "",
          ),
        )
          .filter((text) => /(^|\s)[A-Za-z]{2,}([\s.,:]\s|[.:]?$| )/.test(text.replace(NAMES, "")))
          .map((text) => `${name}: ${text}`);
      }),
  );
  assert.ok(!unmarked.length, unmarked.join("\n"));
});

/** Its own words are French, so that any English on a French page is the program's. */
function startClient(box) {
  const answer = ({ question, engine, cycle }) =>
    question === 2 && engine === "Gemini"
      ? null
      : `Je recommande ${(question + cycle) % 2 ? "Quillfern" : "Inkmoss"} : https://guide.example/${cycle}`;
  const more = ({ question }) => ({ question: `Quel logiciel convient au métier ${question} ?` });
  const engines = ["ChatGPT", "Gemini"];
  importHistory(box, answer, { dir: "clients/quillfern", questions: 3, cycles: 2, engines, more });
}

/** Pages that differ only in which thing they show are of one kind. */
function kindOf(address) {
  const { pathname, searchParams } = new URL(address, "http://localhost");
  const path = pathname.replace(/^\/run\/[^/]*/, "/run");
  const names = [...searchParams.keys()].sort();
  return path.includes("/do/")
    ? path
    : `${path.split("/").slice(0, 3).join("/")}?${names[0] ?? ""}`;
}

/** The result of each general form that changes nothing. */
async function results(workbench, pages, headers) {
  const list = pages
    .find(({ address }) => address.endsWith("/do"))
    .html.split("<section")
    .at(-1);
  const addresses = [...list.matchAll(/href="([^"]*\/do\/[^"]*)"/g)].map(([, address]) => address);
  const sent = addresses.map((address) =>
    workbench.request(address, { form: { sent: "yes" }, headers }),
  );
  return (await Promise.all(sent)).map(({ text }, i) => ({ address: addresses[i], html: text }));
}

/** One page of each kind that links lead to. */
async function crawl(workbench, headers) {
  const found = new Map([[kindOf("/"), "/"]]);
  const pages = [];
  for (const address of found.values()) {
    const { text, headers: sent } = await workbench.request(address, { headers });
    const isPage = sent["content-type"].startsWith("text/html") && !sent["content-disposition"];
    if (isPage) pages.push({ address, html: text });
    const links = isPage
      ? [...text.matchAll(/<a [^>]*?href="(\/[^"#]*)/g)].map(([, to]) => to)
      : [];
    for (const link of [...links, sent.location ?? "/"].map((to) =>
      to.replace(/&(amp|#38);/g, "&"),
    ))
      if (!found.has(kindOf(link)) && !link.startsWith("/language/")) found.set(kindOf(link), link);
  }
  return pages;
}

workbenchScenario(
  "each page speaks the browser's language, and not a terminal's",
  async (box, serve) => {
    box.write("clients/.keep", "");
    startClient(box);
    const workbench = await serve("clients");
    const faults = new Set();
    for (const [language, headers] of Object.entries({ en: {}, fr: FRENCH })) {
      const pages = await crawl(workbench, headers);
      assert.ok(pages.length > 40, `only ${pages.length} pages`);
      if (language === "en") pages.push(...(await results(workbench, pages, headers)));
      for (const { address, html } of pages) {
        assert.ok(html.includes(`<html lang="${language}">`), address);
        for (const text of textsOf(html))
          if (
            FOR_TERMINALS.test(text) ||
            text.includes(box.folder) ||
            (language === "fr" && ENGLISH.test(text.replace(STORED, "")))
          )
            faults.add(`${kindOf(address)}: ${text}`);
      }
    }
    assert.ok(!faults.size, [...faults].join("\n"));
  },
);

workbenchScenario(
  "the footer's choice is kept, messages follow it, and files do not",
  async (box, serve) => {
    box.write("clients/.keep", "");
    startClient(box);
    const workbench = await serve("clients");
    const { location } = (await workbench.request("/client/quillfern")).headers;
    const base = location.replace(/\/brief$/, "");
    const english = await workbench.request(`${base}/answers?q=guide`);
    const [, address] = english.text.match(/href="([^"]*)" lang="fr"[^>]*>Français/);
    const switched = await workbench.request(address);
    assert.equal(switched.headers.location, `${base}/answers?q=guide`);
    const cookie = `${workbench.cookie}; ${switched.headers["set-cookie"][0].split(";")[0]}`;
    const headers = { cookie, "accept-language": "en" };
    const away = await workbench.request("/language/fr?back=//elsewhere.example/");
    assert.equal(away.headers.location, "/");

    const form = { name: "Inkmoss", domain: "elsewhere.example" };
    const refused = await workbench.request(`${base}/do/subject.add`, { form, headers });
    assert.match(refused.text, /Le cycle suit déjà .*inkmoss.*changez «\sIdentifiant\s»/is);

    const digest = await workbench.request(`${base}/do/digest`, { form: { sent: "yes" }, headers });
    assert.match(digest.text, /<html lang="fr">/);
    assert.match(digest.text, /Quillfern, cycle 2025-02/);
    assert.doesNotMatch(digest.text, /\d\s%| sur /);
  },
);
