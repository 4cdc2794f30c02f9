import { once, type PageContext } from '../context.js';
import { propertiesOn } from '../text/things.js';

/** One property of the page's embedded data, with its plain values. */
export interface EmbeddedProperty {
  /** The `@type` of the thing that has it, or `meta` for a `<meta>` value. */
  thing: string;
  /** Dotted. */
  name: string;
  texts: string[];
}

export const META = 'meta';

/** Every property with plain values that the page embeds, those of its things first. */
export const propertiesOf = once((context: PageContext): EmbeddedProperty[] => {
  const things = propertiesOn(context).flatMap(({ thing, path, values }) => {
    const texts = values.flatMap((value) =>
      typeof value === 'object' ? [] : String(value).replace(/\s+/g, ' ').trim() || [],
    );
    return texts.length > 0 ? { thing: thing.kind, name: path, texts } : [];
  });
  return [...things, ...[...context.page.embedded.meta].map(([name, texts]) => ({ thing: META, name, texts }))];
});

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
