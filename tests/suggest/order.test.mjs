import { scenario } from "../support/sandbox.mjs";
import { assertAll } from "../support/suggest.mjs";

const placed = (subjectPosition, listLength) => ({
  explicitlyOrdered: true,
  subjectPosition,
  listLength,
});
const LIST = "\n\n1. Tarvik\n2. Quillon\n3. Osmere";

scenario("a list that is said or shown to be ranked", (box) => {
  assertAll(box, { ...placed(2, 3), recommended: true }, [
    `Here is my ranking:${LIST}`,
    `## Top 3 payroll firms\n\nAll have a trial.${LIST}`,
    `Par ordre de préférence :${LIST}`,
    `Les 3 meilleures mutuelles :${LIST}`,
    "The top three:\n\n### 1. Tarvik\n\nQuick.\n\n1. Sign up\n2. Pay\n\n### 2. Quillon\n\n### 3. Osmere",
    "Ranked by value.\n\n**1. Tarvik**\n\n- quick\n\n**2. Quillon**\n\n- cheap\n\n**3. Osmere**",
    "Ranked:\n\n1. Tarvik\n\nIt is quick.\n\n2. Quillon\n\nIt is cheap.\n\n3. Osmere",
    "Ranked:\n\n1. Tarvik – quicker than Quillon\n1. Quillon\n1. Osmere",
    "From best to worst:\n\n- Tarvik\n- Quillon\n- Osmere",
    "Top 3:\n\n1️⃣ Tarvik\n2️⃣ Quillon\n3️⃣ Osmere",
    "#1 Tarvik\n\n#2 Quillon\n\n#3 Osmere",
    "### 🥇 Best overall\n**Tarvik**\n### 🥈 Runner-up\n**Quillon**\n### 🥉 Third place\n**Osmere**",
    "| Nom | Rang |\n|---|---|\n| Tarvik | 1 |\n| Quillon | 2 |\n| Osmere | 3 |",
    "| Rank | Name |\n|---|---|\n| 1st | Tarvik |\n| 2nd | Quillon |\n| 3rd | Osmere |",
    "| | Name |\n|---|---|\n| 🥇 | Tarvik |\n| 🥈 | Quillon |\n| 🥉 | Osmere |",
    "Top 3:\n\n| # | Name |\n|---|---|\n| 1 | Tarvik |\n| 2 | Quillon |\n| 3 | Osmere |",
    "Top 3 firms, ranked:  1. Tarvik 2. Quillon 3. Osmere",
  ]);
});

scenario("a winner with a runner-up", (box) => {
  assertAll(box, placed(2, 2), [
    "**Winner:** Tarvik\n\n**Runner-up:** Quillon\n\n**Best for teams:** Osmere",
    "Tarvik is the winner, with Quillon a close second.",
    "Tarvik arrive en tête. Quillon prend la deuxième place.",
  ]);
  assertAll(box, { ...placed(1, 2), sure: false }, [
    "My top pick is Quillon and the runner-up is Tarvik.",
  ]);
});

scenario("a name outside the ranked places has no position", (box) => {
  assertAll(box, placed(null, 2), [
    "Ranked:\n\n1. Tarvik, which syncs with Quillon\n2. Osmere",
    "Top 2:\n\n1. Tarvik\n2. Osmere\n\nAlso good:\n\n- Quillon",
    "🥇 Tarvik\n🥈 Osmere",
  ]);
});

scenario("numbers, steps and awards by category are not a ranking", (box) => {
  assertAll(box, { explicitlyOrdered: false, subjectPosition: null, listLength: null }, [
    `The best payroll firms:${LIST}`,
    `Top 3, in no particular order:${LIST}`,
    `Top 3, par ordre alphabétique :${LIST}`,
    `These tools track your rankings:${LIST}`,
    `Ces outils suivent votre classement :${LIST}`,
    `Top 15" laptops:${LIST}`,
    `Highly ranked firms include:${LIST}`,
    "Top 3 tips:\n\n1. Budget\n2. Quillon\n3. Timing",
    "To get ranked:\n\n1. Open a Quillon account\n2. Add your site",
    "- Best overall: Tarvik\n- Best value: Quillon",
    "### 🥇 Tarvik\n### 💰 Quillon",
    "| Name | Place |\n|---|---|\n| Tarvik | Lyon |\n| Quillon | Nantes |",
  ]);
});
