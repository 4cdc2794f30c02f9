import { once } from 'node:events';
import { createWriteStream } from 'node:fs';
import type { Writable } from 'node:stream';
import { finished } from 'node:stream/promises';
import { csvLine } from '../../support/csv.js';
import type { OutputRow, RowWriter } from './columns.js';
import { type OutputColumn, outputCellOf } from './columns.js';

const jsonLine = (row: OutputRow): string => `${JSON.stringify(row)}\n`;

/** The stream is left open. */
export const jsonLinesTo = (stream: Writable): RowWriter => ({
  write: (row) => send(stream, jsonLine(row)),
  close: async () => {},
});

export const openJsonLines = (file: string): Promise<RowWriter> => openLines(file, '', jsonLine);

export const openCsv = (file: string, columns: OutputColumn[]): Promise<RowWriter> =>
  openLines(file, csvLine(columns.map(({ name }) => name)), (row) =>
    csvLine(columns.map((each) => outputCellOf(row, each))),
  );

async function openLines(file: string, header: string, lineOf: (row: OutputRow) => string): Promise<RowWriter> {
  const stream = createWriteStream(file);
  const ended = finished(stream);
  // A failure between two rows is thrown by the next `write`, or by `close`.
  ended.catch(() => {});
  await once(stream, 'ready');
  if (header) await send(stream, header);
  return {
    write: async (row) => send(stream, lineOf(row)),
    close() {
      stream.end();
      return ended;
    },
  };
}

/** Writes, and waits while the reader is behind. */
export async function send(stream: Writable, text: string): Promise<void> {
  if (stream.errored) throw stream.errored;
  if (!stream.write(text)) await once(stream, 'drain');
}
