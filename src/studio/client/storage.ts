// The browser keeps the draft and its pages, so that both outlive a reload and a restart of the server.

/** How long a reloaded tab waits for its former self to let go, in milliseconds. */
const PATIENCE = 1500;

export interface Storage {
  get<T>(name: string): Promise<T | undefined>;
  /** All of them, or none. */
  put(entries: Record<string, unknown>): Promise<void>;
}

/** A place for one tab's work on one folder. A new tab takes over that of a tab that was closed. */
export async function openStorage(dir: string): Promise<Storage> {
  const opening = indexedDB.open('semole-studio', 1);
  opening.onupgradeneeded = () => opening.result.createObjectStore('drafts');
  const [database, place] = await Promise.all([resultOf(opening), claimPlace(dir)]);
  return {
    get: (name) => resultOf(database.transaction('drafts').objectStore('drafts').get([place, name])),
    put: (entries) =>
      new Promise((resolve, reject) => {
        const transaction = database.transaction('drafts', 'readwrite');
        for (const [name, value] of Object.entries(entries))
          transaction.objectStore('drafts').put(value, [place, name]);
        Object.assign(transaction, { oncomplete: () => resolve(), onabort: () => reject(transaction.error) });
        transaction.commit();
      }),
  };
}

async function claimPlace(dir: string): Promise<string> {
  const former = sessionStorage.getItem(dir);
  if (former && (await hold(former, { signal: AbortSignal.timeout(PATIENCE) }))) return former;
  for (let count = 0; ; count++) {
    const place = `${count} ${dir}`;
    if (!(await hold(place, { ifAvailable: true }))) continue;
    sessionStorage.setItem(dir, place);
    return place;
  }
}

/** Takes a lock for as long as the tab lives. */
const hold = (name: string, options: LockOptions): Promise<boolean> =>
  new Promise((resolve, reject) => {
    const held = navigator.locks.request(name, options, (lock) => {
      resolve(lock !== null);
      return lock && new Promise(() => {});
    });
    held.catch((error) => (options.signal?.aborted ? resolve(false) : reject(error)));
  });

const resultOf = <T>(request: IDBRequest<T>): Promise<T> =>
  new Promise((resolve, reject) => {
    Object.assign(request, { onsuccess: () => resolve(request.result), onerror: () => reject(request.error) });
  });
