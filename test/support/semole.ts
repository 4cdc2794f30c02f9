import { onTestFinished } from 'vitest';
import { createSemole, type SemoleOptions } from '../../src/index.js';
import { folderWith } from './folder.js';
import { reader } from './reader.js';

/** The library over a user's folder with these files, closed after the test. The live sources are off unless `shipped`. */
export async function semoleWith(files: Record<string, string> = {}, options: SemoleOptions = {}) {
  const semole = await createSemole({
    dir: options.dir ?? folderWith(files),
    shipped: options.demo === true,
    reader: options.plugins ? undefined : reader,
    ...options,
  });
  onTestFinished(() => semole.close());
  return semole;
}

/** A clock that moves only when told to. */
export function fakeClock(start = '2026-03-02T12:00:00Z') {
  let now = Date.parse(start);
  const advance = (milliseconds: number) => {
    now += milliseconds;
  };
  return Object.assign(() => new Date(now), { advance });
}
