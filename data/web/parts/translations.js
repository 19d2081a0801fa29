// The server answers this address with the scripts' texts in the page's language.
export default /** @type {Record<string, string>} */ ({});
