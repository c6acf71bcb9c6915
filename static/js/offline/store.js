// The device's storage. Only the outbox outlives a logout.

/** @typedef {"outbox" | "kept" | "done"} Name */

/** @type {Promise<IDBDatabase> | undefined} */
let opened;

function database() {
  opened ??= new Promise((resolve, reject) => {
    const request = indexedDB.open("mnemo", 1);
    request.onupgradeneeded = () => {
      for (const name of ["outbox", "kept", "done"]) request.result.createObjectStore(name);
    };
    request.onerror = () => reject(request.error);
    request.onsuccess = () => {
      // A browser closes it when the site's data is cleared, and Safari in the background.
      request.result.onclose = request.result.onversionchange = () => {
        request.result.close();
        opened = undefined;
      };
      resolve(request.result);
    };
  });
  return opened;
}

/**
 * Resolves once it is committed. A device that refuses storage gives undefined.
 * @template T
 * @param {Name} name
 * @param {IDBTransactionMode} mode
 * @param {(store: IDBObjectStore) => IDBRequest<T>} act
 * @returns {Promise<T | undefined>}
 */
async function transact(name, mode, act) {
  try {
    const transaction = (await database()).transaction(name, mode);
    const request = act(transaction.objectStore(name));
    transaction.commit(); // At once, so that closing the tab cannot abort it.
    await new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = reject;
    });
    return request.result;
  } catch {
    opened = undefined;
    return undefined;
  }
}

/** @param {Name} name @param {string} key */
export const read = (name, key) => transact(name, "readonly", (store) => store.get(key));

/** @param {Name} name */
export const readAll = async (name) =>
  (await transact(name, "readonly", (store) => store.getAll())) ?? [];

/** Says whether it was stored. @param {Name} name @param {string} key @param {unknown} value */
export const write = async (name, key, value) =>
  (await transact(name, "readwrite", (store) => store.put(value, key))) !== undefined;

/** @param {Name} name @param {string} key */
export const remove = (name, key) => transact(name, "readwrite", (store) => store.delete(key));

/** @param {Name} name */
export const clear = (name) => transact(name, "readwrite", (store) => store.clear());
