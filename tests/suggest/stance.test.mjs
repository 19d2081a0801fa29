import { scenario } from "../support/sandbox.mjs";
import { assertAll } from "../support/suggest.mjs";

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

scenario("a doubtful call is not sure", (box) => {
  assertAll(box, { sure: true }, [
    "Try Quillon.",
    "Avoid Quillon.",
    "Nothing here.",
    "It works with Quillon.",
  ]);
  assertAll(box, { sure: false }, [
    "Quillon offers payroll.",
    "Many shops start out on Quillon.",
    "There is no better firm than Quillon.",
    "Quillon has had two breaches.",
    "Try Quillon for payroll. For pensions, avoid Quillon.",
    { text: "Polecamy Quillon.", language: "pl" },
  ]);
});
