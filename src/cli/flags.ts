import { join } from 'node:path';
import { InvalidArgumentError } from 'commander';
import type { Reader } from '../reader/index.js';

/** The flags that every command takes, and those of the commands that answer queries. */
export interface CommonFlags {
  dir: string;
  store?: string;
  plugin?: string[];
  allowPrivate?: boolean;
  contact?: string;
  shipped?: boolean;
  demo?: boolean;
  record?: string;
  replay?: string;
  maxRequests?: number;
  /** No flag: a caller that runs many commands in one process lends them its workers. */
  reader?: Reader;
}

/** Where the store is: as given, or else `usual`, or else in the user's folder. */
export const storeOf = ({ store, dir }: CommonFlags, usual?: string): string =>
  store ?? usual ?? join(dir, '.semole', 'store.db');

/** For a flag that may be given several times. */
export const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];

export function wholeNumber(least: number, most = Number.MAX_SAFE_INTEGER): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    const range = most === Number.MAX_SAFE_INTEGER ? `of ${least} or more` : `from ${least} to ${most}`;
    throw new InvalidArgumentError(`It must be a whole number ${range}.`);
  };
}
