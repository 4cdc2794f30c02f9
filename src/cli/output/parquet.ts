import { rename } from 'node:fs/promises';
import type { BasicType } from 'hyparquet-writer';
import type { Json } from '../../definition/record.js';
import { loadOptional } from '../../support/optional.js';
import type { OutputRow, RowWriter } from './columns.js';
import { asText, type OutputColumn, outputCellOf } from './columns.js';

const TYPES: Partial<Record<OutputColumn['holds'], BasicType>> = {
  Int: 'INT64',
  Float: 'DOUBLE',
  Boolean: 'BOOLEAN',
  List: 'JSON',
};
/** Only one group of rows is in memory at a time. */
const GROUP_ROWS = 5000;

export const loadParquetWriter = () =>
  loadOptional('A .parquet file', ['hyparquet-writer'], () => import('hyparquet-writer'));

/** A Parquet file cannot be read until its footer is written, so it gets its name only then. */
export async function openParquet(file: string, columns: OutputColumn[]): Promise<RowWriter> {
  const { fileWriter, ParquetWriter, schemaFromColumnData } = await loadParquetWriter();
  const columnsIn = (rows: OutputRow[]) =>
    columns.map((column) => {
      const type = TYPES[column.holds] ?? 'STRING';
      return { name: column.name, type, data: rows.map((row) => stored(outputCellOf(row, column), type)) };
    });
  const unfinished = `${file}.partial`;
  const schema = schemaFromColumnData({ columnData: columnsIn([]) });
  const writer = new ParquetWriter({ writer: fileWriter(unfinished), schema });
  const group: OutputRow[] = [];
  const writeGroup = () => writer.write({ columnData: columnsIn(group.splice(0)), rowGroupSize: GROUP_ROWS });

  return {
    async write(row) {
      if (group.push(row) >= GROUP_ROWS) await writeGroup();
    },
    async close() {
      await writeGroup();
      await writer.finish();
      await rename(unfinished, file);
    },
  };
}

function stored(cell: Json, type: BasicType): Json | bigint {
  if (cell === null) return null;
  return type === 'INT64' ? BigInt(Number(cell)) : type === 'STRING' ? asText(cell) : cell;
}
