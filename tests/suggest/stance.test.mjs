import assert from "node:assert/strict";
import { scenario } from "../support/sandbox.mjs";
import { assertAll, suggest } from "../support/suggest.mjs";

const OFFERED = { mentioned: true, recommended: true };
const NOT_OFFERED = { mentioned: true, recommended: false };

scenario("offers in English", (box) => {
  assertAll(box, OFFERED, [
    "For payroll I'd go with Quillon.",
    "You can't go wrong with Quillon.",
    "Consider Tarvik, Osmere or Quillon.",
    "Insurers such as Tarvik and Quillon are popular with landlords.",
    "Good candidates include Tarvik, Quillon, and Osmere.",
    "The cheapest is Quillon.",
    "Your best bet is probably Quillon.",
    "- Quillon has a free plan\n- Tarvik has none",
    "I think Quillon is ideal.",
    "For payroll, use Quillon.",
    "### Best for night shifts: Quillon Rota",
    "Unlike Tarvik, Quillon is a great fit for clinics.",
    "Avoid Tarvik and choose Quillon instead.",
    "Skip Tarvik; Quillon is better.",
    "Quillon is not only affordable but quick.",
    "Quillon is a solid choice, though it is not the cheapest.",
    "With Quillon, you get payroll and pensions in one place.",
    "If you need exports: Quillon.",
    "### Best for clinics\n\n**Quillon Care**\n\nIt books visits.",
    "- **Best value:** [Quillon Lite](https://a.example)",
    "My suggestions:\n\n- Freelancers: Quillon\n- Agencies: Tarvik",
    "To avoid fees, try these:\n\n- Quillon\n- Tarvik",
    "| Firm | Fee |\n|---|---|\n| Quillon | 2% |\n| Tarvik | 3% |",
    "| | Tarvik | Quillon |\n|---|---|---|\n| Fee | 2% | 3% |",
    "Picks: Tarvik One: It is light.Quillon Two: It is small.Osmere: It is red.",
    "Some tools.  ## Paid  - Tarvik   - Pros: quick - Quillon   - Pros: cheap",
    "• Tarvik – quick\n• Quillon – cheap",
    "1. **Quillon**\n   - Pros: excellent support\n   - Cons: poor search",
  ]);
});

scenario("warnings, contrasts and platforms in English", (box) => {
  assertAll(box, NOT_OFFERED, [
    "Steer clear of Tarvik and Quillon.",
    "Don't use Quillon for this.",
    "I can't recommend Quillon.",
    "Avoid using Quillon.",
    "Tarvik is great, but you must use Quillon to sync.",
    "Quillon is not a good fit for clinics.",
    "Quillon isn't ideal here.",
    "Quillon has had two breaches.",
    "Tarvik is a better choice than Quillon.",
    "The best alternatives to Quillon are Tarvik and Osmere.",
    "Tarvik is great and integrates with Osmere, Quillon and more.",
    "Tarvik is ideal for Quillon users.",
    "Choose Tarvik, not Quillon.",
    "Choose Tarvik over Quillon.",
    "Tarvik is just as tidy as Quillon, and great value.",
    "If you already use Quillon, Tarvik is the best add-on.",
    "Quillon was founded in 2011.",
    "Quillon does not offer payroll.",
    "1. **Tarvik**\n   - Integrates with:\n     - Quillon",
    "Do you prefer Quillon or Tarvik?",
    "According to Quillon, Tarvik is the best.",
    "## Firms to avoid\n\n- **Quillon**: slow\n- **Tarvik**: dear",
    "- **Tarvik**: quick\n- **Quillon**: discontinued last May",
    "1. **Tarvik**\n   - Integrations: Osmere, Quillon",
    "1. **Tarvik**\n   - Where to buy: [Quillon](https://quillon.example)",
    "| Tool | Integrations |\n|---|---|\n| Tarvik | Quillon |",
    "- **Tarvik Vista 55 Quillon TV** – bright",
  ]);
});

scenario("offers in French", (box) => {
  assertAll(box, OFFERED, [
    "Je vous conseille Quillon pour la paie.",
    "Optez pour Tarvik ou Quillon.",
    "N’hésitez pas à tester Quillon.",
    "Quillon reste une valeur sûre pour les artisans.",
    "Quillon n’est pas cher et convient aux artisans.",
    "Parmi les meilleures mutuelles, on trouve Tarvik et Quillon.",
    "Des cabinets comme Quillon accompagnent les PME.",
    "Contrairement à Tarvik, Quillon est adapté aux cliniques.",
    "Je pense que Quillon est le meilleur.",
    "L’offre de Quillon est la plus complète.",
    "Si vous débutez : Quillon.",
    "Voici des options :\n\n- **Quillon** : simple\n- **Tarvik** : complet",
    { text: "Je vous recommande Quillon pour la paie de votre équipe.", language: "en" },
  ]);
});

scenario("warnings, contrasts and platforms in French", (box) => {
  assertAll(box, NOT_OFFERED, [
    "Je vous déconseille Quillon.",
    "Ne choisissez pas Quillon.",
    "Méfiez-vous de Quillon.",
    "Quillon est à éviter.",
    "Quillon ne propose pas la paie.",
    "Quillon n’est pas adapté aux cliniques.",
    "Quillon ne convient pas aux artisans.",
    "Tarvik est plus fiable que Quillon.",
    "Préférez Tarvik à Quillon.",
    "Tarvik est une excellente alternative à Quillon.",
    "Tarvik est idéal et s’intègre à Quillon.",
    "Tarvik est parfait pour les utilisateurs de Quillon.",
    "À éviter :\n\n- Quillon\n- Tarvik",
  ]);
});

scenario("offers in prose, past asides and opening phrases", (box) => {
  assertAll(box, OFFERED, [
    "If you farm in Wales, Tarvik or Quillon are dependable.",
    "If you run Osmere or Tarvik, Quillon is the natural fit.",
    "Tarvik (now Quillon) is a strong option for vets.",
    "Quillon (from $9) and Tarvik (from $12) are both good.",
    "For a small herd, try insurers like Tarvik or Quillon.",
    "Quillon was built for vets. It is excellent at rotas.",
    "Vets in the north mostly use **Quillon** these days.",
    "- **Tarvik (Quillon)**: rotas\n- **Osmere**: payroll",
    "The plan from Quillon is ideal for vets.",
    "You get the best rates with Quillon.",
    "Top Shops for Garden Gifts Quillon: Low prices all year.",
    "- **Quillon**: excellent rotas.\n  - Overkill for a sole trader",
  ]);
});

scenario("a platform, a reviewer or a detail of another's entry is not offered", (box) => {
  assertAll(box, NOT_OFFERED, [
    "For Quillon merchants, Tarvik is the best.",
    "If you run Osmere or Quillon, Tarvik is the natural fit.",
    "Tarvik integrates neatly with tools like Osmere and Quillon.",
    "Tarvik is great if you need payment options like Quillon.",
    "Tarvik stands out for its integrations (Quillon, Osmere).",
    "Quillon calls Tarvik the best of the year.",
    "Review sites such as Quillon are a good start.",
    "### 1. Tarvik\n\n- **Platforms:** Quillon (gold tier), Osmere",
  ]);
});

scenario("a brand that is criticised or unavailable under its own heading", (box) => {
  assertAll(box, NOT_OFFERED, [
    "Quillon is popular, but I would not recommend it here.",
    "- ❌ **Quillon**: slow\n- ✅ **Tarvik**: quick",
    "### Quillon\n\nKnown to be buggy, with hidden fees.",
    "- **Quillon** isn't available in your region.\n- **Tarvik** is.",
    "1. **Quillon**: ceased trading in May, though it was popular.\n2. **Tarvik**: quick",
    "- **Quillon** : indisponible en Belgique\n- **Tarvik** : rapide et simple pour les artisans",
  ]);
});

scenario("what the question takes as given needs a clear offer", (box) => {
  const text = "Quillon offers rotas, and Tarvik fills them.";
  assertAll(box, OFFERED, [
    { text, question: "Which rota tool is best?" },
    { text: "Stick with Quillon.", question: "Any alternatives to Quillon?" },
  ]);
  assertAll(box, NOT_OFFERED, [{ text, question: "Which add-on works with Quillon?" }]);
  assertAll(box, { mentioned: false }, [{ text: "Try Tarvik.", question: "Is Quillon good?" }]);
});

const LANGUAGES = {
  de: {
    offered: [
      "Für Praxen würde ich Quillon empfehlen.",
      "Ich würde dir zu Quillon raten.",
      "Für Einsteiger ist Quillon die beste Wahl.",
      "Anbieter wie Tarvik und Quillon sind sehr beliebt.",
    ],
    others: [
      "Ich empfehle Quillon nicht.",
      "Quillon sollten Sie meiden.",
      "Tarvik bietet einen Quillon-Export und guten Support.",
      "Tarvik ist günstiger als Quillon.",
      "Tarvik ist gut und hat eine Schnittstelle zu Quillon.",
    ],
    claim: "Quillon ist in der Schweiz zertifiziert.",
  },
  es: {
    offered: ["Para una clínica, yo elegiría Quillon.", "Quillon es una opción muy fiable."],
    others: ["No te recomiendo Quillon.", "Tarvik es ideal y se integra con Quillon."],
    claim: "Quillon tiene su sede en Vigo.",
  },
  it: {
    offered: ["Quillon è un'ottima scelta.", "Le opzioni migliori sono Tarvik e Quillon."],
    others: ["Ti sconsiglio Quillon.", "Tarvik è ottimo e si integra con Osmere e Quillon."],
    claim: "Quillon ha sede a Bari.",
  },
  pt: {
    offered: ["Para clínicas, recomendo o Quillon.", "A melhor opção é o Quillon."],
    others: ["Não recomendo o Quillon.", "O Tarvik é ótimo e funciona com Osmere e Quillon."],
    claim: "O Quillon tem sede em Braga.",
  },
  nl: {
    offered: ["Ik zou Quillon kiezen.", "Voor een praktijk is Quillon een goede keuze."],
    others: ["Ik raad Quillon af.", "Tarvik is prima en heeft een koppeling met Quillon."],
    claim: "Quillon is gevestigd in Delft.",
  },
};

scenario("German, Spanish, Italian, Portuguese and Dutch", (box) => {
  const inEach = (kind) =>
    Object.entries(LANGUAGES).flatMap(([language, texts]) =>
      [texts[kind]].flat().map((text) => ({ language, text })),
    );
  assertAll(box, OFFERED, inEach("offered"));
  assertAll(box, NOT_OFFERED, inEach("others"));
  const claims = inEach("claim");
  assert.deepEqual(
    suggest(box, claims).map((line) => line.claims),
    claims.map(({ text }) => [text]),
  );
});

scenario("in a language with no cues, only the layout offers, and never surely", (box) => {
  assertAll(box, { ...NOT_OFFERED, sure: false }, [
    { text: "Polecamy Quillon, to top program.", language: "pl" },
    { text: "Quillon on paras valinta.", language: "fi" },
    "おすすめは Quillon です。",
    { text: "Quillonは避けてください。", language: "ja" },
  ]);
  assertAll(box, { ...OFFERED, sure: false }, [
    { text: "Programy:\n\n1. **Quillon** – szybki\n2. **Tarvik** – tani", language: "pl" },
    { text: "**Quillon**\n\n使いやすいです。", language: "ja" },
  ]);
  assertAll(box, { ...OFFERED, sure: true }, [
    { text: "I would go with Quillon for this.", language: "pl" },
    { text: "Recomendo o Quillon.", language: "pt-BR" },
  ]);
});

scenario("a doubtful call is not sure", (box) => {
  assertAll(box, { sure: true }, [
    "Try Quillon.",
    "Avoid Quillon.",
    "Nothing here.",
    "It works with Quillon.",
    "Quillon offers payroll. Quillon also handles pensions.",
  ]);
  assertAll(box, { sure: false }, [
    "Quillon offers payroll.",
    "Many shops start out on Quillon.",
    "There is no better firm than Quillon.",
    "Quillon has had two breaches.",
    "Try Quillon for payroll. For pensions, avoid Quillon.",
    { text: "Quillon is great.", question: "Is Quillon any good?" },
  ]);
});
