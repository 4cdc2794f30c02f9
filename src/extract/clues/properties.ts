import { isRecord, type Json } from '../../definition/record.js';
import { once } from '../context.js';

/** One property of the page's embedded data, with its plain values. */
export interface Property {
  /** The `@type` of the thing that has it, or `meta` for a `<meta>` value. */
  thing: string;
  /** Dotted. */
  name: string;
  texts: string[];
}

export const META = 'meta';
/** `offers.priceSpecification.price` is as deep as a page's own facts go. */
const DEEPEST = 3;

/** Every property that the page embeds, those of its things first. */
export const propertiesOf = once(({ page }): Property[] => {
  const things = page.embedded.things.flatMap(({ data }) => {
    const found = new Map<string, string[]>();
    collect(data, [], found);
    const thing = String([data['@type']].flat()[0] ?? 'Thing');
    return [...found].map(([name, texts]) => ({ thing, name, texts }));
  });
  return [...things, ...[...page.embedded.meta].map(([name, texts]) => ({ thing: META, name, texts }))];
});

function collect(value: Json, path: string[], found: Map<string, string[]>): void {
  if (Array.isArray(value)) {
    for (const item of value) collect(item, path, found);
  } else if (isRecord(value)) {
    if (path.length === DEEPEST) return;
    for (const [key, inner] of Object.entries(value)) if (!key.startsWith('@')) collect(inner, [...path, key], found);
  } else if (value !== null && String(value).trim() !== '') {
    const texts = found.get(path.join('.')) ?? [];
    texts.push(String(value).replace(/\s+/g, ' ').trim());
    found.set(path.join('.'), texts);
  }
}

/** Things that a page mentions without being about them. */
const NOT_THE_SUBJECT =
  /Organization|Person|WebSite|WebPage|Object$|ListItem|Breadcrumb|Brand|Navigation|Comment|Review|Offer|Rating|Step|Section/;

/** What the page's embedded things say that it is about. */
export const subjectNames = once((context): string[] =>
  propertiesOf(context)
    .filter(
      ({ thing, name }) => (name === 'name' || name === 'headline') && thing !== META && !NOT_THE_SUBJECT.test(thing),
    )
    .flatMap(({ texts }) => texts.slice(0, 1)),
);
