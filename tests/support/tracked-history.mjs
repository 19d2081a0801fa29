// A client of any size and story, made by importing a table of invented answers.
import { toCsv } from "./sheet.mjs";

export const CLIENT = "Quillfern";
const idOf = (name) => name.toLowerCase().replace(/[^a-z0-9]+/g, "");
const times = (count) => [...Array(count).keys()];

/**
 * `answer({question, engine, cycle})` gives the brands that an answer offers, or its whole text, or
 * null for a failure. `more` gives further columns. Cycles are the months of 2025.
 */
export function importHistory(box, answer, options = {}) {
  const { rivals = ["Inkmoss"], engines = ["ChatGPT"], questions = 20, cycles = 1 } = options;
  const { client = CLIENT, dir = "client", method = "public_interface", more } = options;
  const rows = times(cycles).flatMap((cycle) =>
    engines.flatMap((engine) =>
      times(questions).map((question) => {
        const given = answer({ question, engine, cycle });
        return {
          date: `2025-${`${cycle + 1}`.padStart(2, "0")}-10`,
          engine,
          question: `Which invoicing tool suits trade number ${question}?`,
          answer: Array.isArray(given) ? `Try ${[...given, "paper"].join(" or ")}.` : (given ?? ""),
          ...more?.({ question, engine, cycle }),
        };
      }),
    ),
  );
  const subjects = [client, ...rivals].map((name) => ({
    id: idOf(name).slice(0, 40),
    name,
    domain: `${idOf(name).slice(0, 40)}.example`,
  }));
  const table = box.write(`${dir}.csv`, toCsv(rows));
  const brands = box.write(`${dir}.json`, JSON.stringify(subjects));
  box.accepts(["history", "import", table, "--dir", dir, "--subjects", brands, "--method", method]);
  return dir;
}
