import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';

const FOLDERS = ['schema', 'site-templates', 'watches'];

/** Polling sees folders that appear later, editors that save by renaming, and mounted volumes, where events do not. */
const INTERVAL = 500;

/** Calls `onChange` after any definition under `dir` is added, edited or removed. Returns the function that stops it. */
export async function watchDefinitions(dir: string, onChange: () => Promise<void>): Promise<() => void> {
  let seen = await snapshot(dir);
  let stopped = false;
  const look = async () => {
    const now = await snapshot(dir);
    if (now !== seen && !stopped) await onChange();
    seen = now;
    if (!stopped) timer.refresh();
  };
  const timer = setTimeout(look, INTERVAL).unref();
  return () => {
    stopped = true;
    clearTimeout(timer);
  };
}

async function snapshot(dir: string): Promise<string> {
  const stamps = FOLDERS.map(async (folder) => {
    const names = await readdir(join(dir, folder), { recursive: true }).catch(() => []);
    const files = names.filter((name) => /\.ya?ml$/i.test(name)).map((name) => join(dir, folder, name));
    return Promise.all(files.sort().map(stampOf));
  });
  return (await Promise.all(stamps)).flat().join('\n');
}

async function stampOf(file: string): Promise<string> {
  const stats = await stat(file).catch(() => undefined);
  return `${file} ${stats?.mtimeMs} ${stats?.size}`;
}
