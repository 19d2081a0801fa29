import assert from "node:assert/strict";
import { scenario } from "../support/sandbox.mjs";
import { assertAll, QUILLON, subject, suggest } from "../support/suggest.mjs";

const NAMED = { mentioned: true };
const UNNAMED = { mentioned: false, recommended: false };

scenario("a name is found whatever its case, accents, spacing and legal form", (box) => {
  const spellings = {
    "Cœur Léger SAS": ["Voyez COEUR LEGER.", "Chez Cœur\u202FLe\u0301ger.", "Voyez CoeurLéger."],
    "Harrow & Pike, Inc.": ["Ask Harrow and Pike.", "Voyez Harrow et Pike.", "Harrow &amp; Pike"],
    "Le Grand Fournil": ["Le pain du Grand Fournil.", "Voyez le Grand Fournil."],
    "Caisse Ardoise": ["Elle passe par la Caisse ardoise."],
    "D'Arvo": ["See D’Arvo.", "See DArvo."],
    "Vela+": ["It streams on Vela+ now.", "It streams on Vela Plus."],
    "7Oaks": ["Try 7oaks.", "Try 7 Oaks."],
    Straßwerk: ["Ask STRASSWERK."],
    Ζέφυρος: ["Ask ΖΕΦΥΡΟΣ."],
    青空商事: ["おすすめは青空商事です。"],
    Quillon: [
      "Quil\u00ADlon™ is here.",
      "Ｑｕｉｌｌｏｎ is here.",
      "try quillon for this",
      "The Quillon5 is new.",
    ],
  };
  for (const [name, texts] of Object.entries(spellings))
    assertAll(box, NAMED, texts, subject(name));
});

scenario("the same letters are not always the name", (box) => {
  const lookalikes = {
    Quillon: [
      "Tranquillon is a herb.",
      "QuillonWorks is another firm.",
      "Mind the quillon of a sword.",
    ],
    Compass: ["Bring a compass.", "Compass bearings drift.", "Une compassion rare."],
    Harbour: ["Ask about the harbour fees.", "Harbour the thought."],
    Up: [
      "Sign up today.",
      "Up to five seats are free.",
      "The Start-Up plan is free.",
      "## How To Set Up Your Account",
    ],
    "Fair Play": ["It is fair play.", "Fair play matters.", "That is fair. Play on."],
    "4K": ["It costs $4K a year."],
    IT: ["Use it daily.", "It works."],
    SilverLine: ["Take the silver line.", "Draw a Silver. Line it up."],
    Printemps: ["Partez au printemps.", "Le printemps arrive."],
  };
  for (const [name, texts] of Object.entries(lookalikes))
    assertAll(box, UNNAMED, texts, subject(name));
});

scenario("a brand that is an ordinary word is found where it acts as a name", (box) => {
  assertAll(
    box,
    NAMED,
    [
      "Compass is cheap.",
      "We like Compass.",
      "- Compass: cheap",
      "Compass’s fees",
      "### Compass for Teams",
    ],
    subject("Compass"),
  );
  assertAll(box, NAMED, ["- **Up** – no fees", "Banks such as Up have no fees."], subject("Up"));
  assertAll(box, { sure: false }, ["Compass bearings drift."], subject("Compass"));
});

scenario("aliases, further domains and phrases that are not the brand", (box) => {
  const more = {
    aliases: ["InkDesk"],
    otherDomains: ["plume.example", "écrire.example"],
    notPhrases: ["Quillon Street", "Mount Quillon"],
  };
  const about = { ...QUILLON, ...more };
  assertAll(
    box,
    NAMED,
    [
      "Open InkDesk.",
      "Two InkDesks fit.",
      "Go to app.plume.example/start.",
      "Voir écrire.example.",
      "Go to https://www.quillon.example/a",
      "Quillon is on Quillon Street.",
    ],
    about,
  );
  assertAll(
    box,
    UNNAMED,
    [
      "Walk down Quillon Street.",
      "Climb Mount Quillon.",
      "See my-plume.example.",
      "See quillon.example.org.",
      "See https://blog.example/Top/Quillon-review",
    ],
    about,
  );
});

scenario("addresses, chips, images, sources and interface text are not prose", (box) => {
  assertAll(box, UNNAMED, [
    "Fees rose ([Quillon][1], [Daily][2]).\n\n[1]: https://a.example\n[2]: https://b.example",
    "Fees rose. [Quillon Blog](https://quillon.example/b)",
    "Fees rose [quillon.example](https://quillon.example)[b.example](https://b.example) last year.",
    "Fees rose. Quillon +2\n\nThey may fall.",
    "Fees rose.\nQuillon\n+1\nThey may fall.",
    "Fees rose.[1][2]\n\n[1] Quillon pricing https://quillon.example\n[2] https://b.example",
    "Fees rose.[^1]\n\n[^1]: Quillon pricing page",
    "Fees rose【3†Quillon】.",
    'Fees rose.\uE200image_group\uE202{"query":["Quillon"]}\uE201',
    "![Quillon logo](https://a.example/q.png)",
    '<img alt="Quillon" src="q.png"> Fees rose. <span style="display:none">Quillon</span>',
    "Fees rose.\n\n**Sources:**\n\n- [Quillon pricing](https://quillon.example)\n- Quillon help",
    "Les prix montent.\n\nSources : Quillon, Le Quotidien",
    "You said:\nIs Quillon good?\nChatGPT said:\nI could not say.",
    "Fees rose. AI responses may include mistakes. Learn more about Quillon",
    "Les prix ont monté. ChatGPT peut faire des erreurs. Voir Quillon",
  ]);
  assertAll(box, NAMED, [
    "1. [Quillon Pro](https://shop.example/q)",
    "**1. [Quillon Pro](https://shop.example/q)**",
    "Sign up at [quillon.example](https://quillon.example).",
    'Try \uE200entity\uE202["company","Quillon",0]\uE201.\uE200cite\uE202turn0search1\uE201',
    "Sources:\n\n- A blog\n\nAll in all, Quillon is fine.",
    "Answer\nSources\nSteps\nFor payroll, Quillon is cheap.",
    "Fees rose (source: Daily), but not at Quillon.",
    "You could ask ChatGPT, though ChatGPT can make mistakes about Quillon.",
    "Sources say that Quillon is growing.",
    "<div>Quillon is here.</div>",
  ]);
});

scenario("citations are the cited links on the main domain, else the text's links", (box) => {
  const text =
    "It grew.[^1][^2] See https://quillon.example/c.\n\n[^1]: https://quillon.example/a\n[^2]: https://plume.example/b";
  const sourceUrls = ["https://help.quillon.example/", "https://plume.example/", "no link"];
  const lines = suggest(
    box,
    [text, { text, sourceUrls }, { text, sourceUrls: [] }],
    [{ ...QUILLON, otherDomains: ["plume.example"] }],
  );
  assert.deepEqual(
    lines.map((line) => line.citationUrls),
    [
      ["https://quillon.example/a", "https://quillon.example/c"],
      ["https://help.quillon.example/"],
      [],
    ],
  );
});

scenario("a subject's labels do not depend on who else is tracked", (box) => {
  const texts = [
    "Top 2:\n\n1. Best Nest\n2. Quillon Nest, at $4 a month",
    "Try Best Nest or Quillon.",
  ];
  const together = suggest(box, texts, [subject("Best Nest"), QUILLON, subject("Quillon Nest")]);
  assert.deepEqual(
    together.filter((line) => line.subjectId === "Quillon"),
    suggest(box, texts),
  );
});
