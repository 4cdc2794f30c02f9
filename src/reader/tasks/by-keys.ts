import { parseReply } from '../../data/parse-reply.js';
import type { RecordField } from '../../definition/model.js';
import type { DataRecord } from '../../definition/record.js';
import { createContext } from '../../extract/index.js';
import { linkOfRow, listsInState, rowsAt } from '../../extract/keyed/lists.js';
import { hasValue, recordAt } from '../../extract/keyed/record.js';
import { subjectIn } from '../../extract/keyed/subject.js';
import type { Choices } from '../../extract/records/choose.js';
import { withComputedFields } from '../../extract/records/computed-fields.js';
import { whyNotOfType } from '../../extract/records/fits-type.js';
import { toReading } from '../../extract/records/reading.js';
import { isOnPage, type PageContext } from '../../locate/context.js';
import { childrenOf, isObject, jsonRootOf } from '../../locate/json/tree.js';
import { type Feed, feedOf } from '../../page/formats/feed.js';
import { decode, parsePage } from '../../page/index.js';
import { firstCopyOf } from '../first-copy.js';
import type { Tools } from '../plugins.js';
import type { ReadInput } from './read.js';
import type { Reshaped } from './reshape.js';

/** Reads a feed, or any JSON, by the names of its keys. Undefined when it is not a feed, and gives no record either. */
export async function byKeys(input: ReadInput, { values }: Tools): Promise<Reshaped | undefined> {
  const { page, list, links, now, tables } = input;
  const type = firstCopyOf(input.type);
  const feed = feedOf(decode(page), page.url);
  const url = page.url ?? (typeof feed?.channel.link === 'string' ? feed.channel.link : undefined);
  const blank = { ...parsePage({ body: '', url }), lang: 'en' };
  // Each record is one of many, so there is no page to judge.
  const context = createContext(blank, type, { ...input, values, list: true });
  const found = feed ? inFeed(feed, list, context) : inJson(input, context);
  const records = found.filter((record) => !whyNotOfType(record, context));
  const typed = records.map((record) => ({
    ...toReading(type.fields, record, context),
    ...(links && { link: linkOfRow(record, context) ?? null }),
  }));
  const readings = await withComputedFields(typed, type.fields, {
    now,
    tables,
    values,
    valueContext: context.valueContext,
  });
  if (!feed) return readings.length > 0 ? { readings } : undefined;
  const lost = feed.isCutOff ? 'The feed breaks off before its end.' : undefined;
  if (readings.length > 0) return { readings, lost };
  if (feed.items.length === 0) return { readings, empty: !lost, reason: lost ?? 'The feed has no items.' };
  return { readings, reason: whyUnfit(feed.items[0] ?? {}, context) };
}

function inFeed({ channel, items }: Feed, isList: boolean | undefined, context: PageContext): Choices[] {
  const { fields } = context.type;
  const [about, held] = [
    { data: channel, key: 'channel' },
    { data: items, key: 'items' },
  ].map((part) => ({ ...part, parent: jsonRootOf({}) }));
  const objects = held ? childrenOf(held).filter(isObject) : [];
  const rows = rowsAt(objects, fields, 'feed', context);
  // A type with a list that no item has, and that the items fill, stands for the whole feed: a Podcast with episodes.
  const holdsItems = (field: RecordField) => {
    const [row] = rowsAt(objects.slice(0, 1), field.fields, 'feed', context);
    return !rows.some((one) => hasValue(one.get(field.name))) && row && row.size >= Math.min(2, field.fields.length);
  };
  const inner = isList
    ? undefined
    : fields
        .filter(isOnPage)
        .find((field): field is RecordField => field.kind === 'record' && field.list && Boolean(holdsItems(field)));
  if (!inner || !about || !isObject(about)) return rows;
  return [recordAt(about, fields, 'feed', context).set(inner.name, rowsAt(objects, inner.fields, 'feed', context))];
}

function inJson({ page, list }: ReadInput, context: PageContext): Choices[] {
  const parsed = parseReply(page);
  if (parsed.format !== 'json') return [];
  const data = { reply: parsed.value };
  const one = list ? undefined : subjectIn(data, 'data', context);
  return one ? [one] : (listsInState(data, context.type.fields, 'data', context)[0]?.() ?? []);
}

function whyUnfit(item: DataRecord, context: PageContext): string {
  const { name, fields } = context.type;
  const cause =
    whyNotOfType(recordAt(jsonRootOf(item), fields, 'feed', context), context)?.replace(/^.*?: /, ': ') ?? '.';
  return `The feed's items do not fit the type ${name}. Take the first${cause} It has ${Object.keys(item).slice(0, 20).join(', ')}. Give a field one of those as its "label".`;
}
