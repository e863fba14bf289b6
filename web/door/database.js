// IndexedDB, as promises. It runs writing transactions one at a time across all tabs, and that is
// the only lock that the door needs.

function open() {
  const request = indexedDB.open("boxoffice-door", 1);
  request.onupgradeneeded = () => {
    request.result.createObjectStore("lists");
    request.result.createObjectStore("ledgers", { keyPath: "showId" });
    const admissions = request.result.createObjectStore("admissions", { keyPath: ["showId", "ticket_id"] });
    admissions.createIndex("inside", "insideOf");
    admissions.createIndex("conflict", "conflictOf");
  };
  return result(request);
}

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
export function result(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/**
 * Resolves once the work is on disk. `work` may await nothing but the stores' own requests.
 * @template T
 * @param {string[]} names
 * @param {IDBTransactionMode} mode
 * @param {(...stores: IDBObjectStore[]) => Promise<T>} work
 */
export async function transact(names, mode, work) {
  // WebKit closes a connection while its page is in the background, so none is kept.
  const database = await open();
  const transaction = database.transaction(names, mode, { durability: "strict" });
  // This waits for the transaction.
  database.close();
  const committed = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
  const [value] = await Promise.all([work(...names.map((name) => transaction.objectStore(name))), committed]);
  return value;
}
