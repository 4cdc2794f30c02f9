// Compiled against the built package's types, and never run.
import type { DataRecord, Semole } from 'semole';
import { z } from 'zod';

type Same<A, B> = 0 extends 1 & A ? false : [A, B] extends [B, A] ? true : false;
const is =
  <Wanted>() =>
  <Given>(_: Given, ..._same: Same<Given, Wanted> extends true ? [] : [never]) => {};

const schema = z.object({
  price: z.number(),
  words: z.string().transform((text) => text.split(' ')),
  published: z.date().optional(),
  format: z.enum(['paper', 'cloth']),
  authors: z.array(z.object({ name: z.string() })),
});

interface Book {
  price: number | null;
  words: string[] | null;
  published?: Date | null | undefined;
  format: 'paper' | 'cloth' | null;
  authors: { name: string | null }[] | null;
}

export async function typed(semole: Semole, list: boolean) {
  is<Book | null>()((await semole.extract(schema, '')).data);
  is<Book | null>()((await semole.extract(schema, '', { url: '' })).data);
  is<Book[] | null>()((await semole.extract(schema, '', { list: true })).data);
  is<Book[] | null>()((await semole.extract(z.array(schema), '')).data);
  is<Book[] | null>()((await semole.extract(z.array(schema), '', { list: true })).data);
  is<Book | Book[] | null>()((await semole.extract(schema, '', { list })).data);
  for await (const { data } of semole.crawl(schema, '')) is<Book>()(data);
  for await (const { data } of semole.crawl(z.array(schema), '')) is<Book>()(data);
  is<DataRecord | null>()((await semole.extract('Book', '')).data);
  is<{ a: 1 } | null>()((await semole.extract<{ a: 1 }>({ type: 'object' }, '')).data);
  is<string>()(`${(await semole.extract(JSON.parse('{}'), '')).data?.anything}`);
  // @ts-expect-error: a page may lack any field.
  is<z.infer<typeof schema> | null>()((await semole.extract(schema, '')).data);
}
