/** @file What survives a reload. It is in IndexedDB, since localStorage has no room for a picture. */

const SHELF = "work";

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
const outcome = (request) => new Promise((resolve, reject) => {
  request.onsuccess = () => resolve(request.result);
  request.onerror = () => reject(request.error);
});

async function open() {
  const request = indexedDB.open("mazed");
  request.onupgradeneeded = () => request.result.createObjectStore(SHELF);
  return outcome(request);
}

/** Null in a browser that lets pages store nothing. */
const database = await open().catch(() => null);

/** @param {string} key */
export const recall = async (key) => database && outcome(database.transaction(SHELF).objectStore(SHELF).get(key));

/**
 * @param {string} key
 * @param {object} value
 */
export function remember(key, value) {
  const transaction = database?.transaction(SHELF, "readwrite");
  transaction?.objectStore(SHELF).put(value, key);
  // Otherwise a reload in the next moment would abort it.
  transaction?.commit();
}
