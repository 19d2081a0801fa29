import translations from "./translations.js";

/**
 * A text in the page's language, with each {name} filled in. Give it a whole sentence, as one
 * string literal, so that scripts/translations.sh finds it.
 * @param {string} english
 * @param {Record<string, string | number | null | undefined>} [values]
 */
export function t(english, values = {}) {
  const text = translations[english] ?? english;
  return text.replace(/\{(\w+)\}/g, (_, name) => String(values[name] ?? ""));
}
