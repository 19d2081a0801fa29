// What is pasted stays in this browser until it is filed, pictures included.

/**
 * @typedef {object} Draft
 * @property {import("./capture_answer.js").Piece[]} pieces
 * @property {File[]} pictures
 * @property {Record<string, string>} fields
 */

const STORE = "drafts";
const KEPT_MILLISECONDS = 30 * 24 * 60 * 60 * 1000;

/** @type {Promise<IDBDatabase> | undefined} */
let database;

/** @returns {Promise<IDBDatabase>} */
const open = () =>
  new Promise((resolve, reject) => {
    const opening = indexedDB.open("geoloop-capture");
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE).createIndex("at", "at");
    opening.onsuccess = () => resolve(opening.result);
    opening.onerror = () => reject(opening.error);
  });

/** Resolves once the change is stored. @param {(store: IDBObjectStore) => IDBRequest} step */
async function transact(step) {
  const transaction = (await (database ??= open())).transaction(STORE, "readwrite");
  const request = step(transaction.objectStore(STORE));
  await new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
  return request.result;
}

/** @param {string} key @returns {Promise<Draft | undefined>} */
export const loadDraft = (key) => transact((store) => store.get(key));

/** With no draft, it drops the one under that key. @param {string} key @param {Draft} [draft] */
export const storeDraft = (key, draft) =>
  transact((store) => (draft ? store.put({ ...draft, at: Date.now() }, key) : store.delete(key)));

export async function dropOldDrafts() {
  const old = IDBKeyRange.upperBound(Date.now() - KEPT_MILLISECONDS);
  for (const key of await transact((store) => store.index("at").getAllKeys(old)))
    await storeDraft(key);
}
