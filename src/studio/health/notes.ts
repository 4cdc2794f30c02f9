import type { DataRecord } from '../../definition/record.js';
import type { Note } from './protocol.js';

/** How many notes of one kind are shown for a source, a watch or a crawl. */
const SHOWN = 5;

export const count = (number: number, thing: string): string =>
  `${number.toLocaleString('en-US')} ${thing}${number === 1 ? '' : 's'}`;

/** Such as `id: "otter", year: 1974`. */
export const printArguments = (args: DataRecord): string =>
  Object.entries(args)
    .map(([name, value]) => `${name}: ${JSON.stringify(value)}`)
    .join(', ');

/** The first few, and a line that counts the rest of `total`. */
export function firstOf(notes: Note[], total = notes.length): Note[] {
  const shown = notes.slice(0, SHOWN);
  const more = total - shown.length;
  return more > 0 ? [...shown, { level: 'idle', text: `And ${more.toLocaleString('en-US')} more.` }] : shown;
}
