// A store holds the key that signs webhooks, and all that was fetched, so it is its owner's alone.
import { chmodSync, closeSync, mkdirSync, openSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname } from 'node:path';

const SIDE_FILES = ['-wal', '-shm', '-journal'];
/** The folder of the default store. Any other that exists already is the user's, and keeps its mode. */
const OWN_FOLDER = '.semole';

/** Makes an empty file, and its folder. SQLite gives its side files the mode of this one. */
export function createPrivately(path: string): void {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  closeSync(openSync(path, 'a', 0o600));
}

/** Closes a store that is open to all. One that was opened to a group alone stays as it is. */
export function withdrawFromOthers(path: string): void {
  const file = realpathSync(path);
  const folders = basename(dirname(path)) === OWN_FOLDER ? [dirname(path)] : [];
  for (const each of [...folders, file, ...SIDE_FILES.map((suffix) => file + suffix)]) {
    try {
      const { mode } = statSync(each);
      if (mode & 0o007) chmodSync(each, mode & 0o700);
    } catch {
      // It is not there, or is another user's, or lies on a file system that has no modes.
    }
  }
}
