import { type DataRecord, isRecord, type Json } from '../../definition/record.js';
import { compiledAlone } from '../../support/compiled-alone.js';
import { words } from '../../values/fold.js';
import { type Context, once } from '../context.js';
import { subjectOf } from '../subject.js';
import { embedded as weights } from '../weights/unprinted.js';
import { textsAt } from './properties.js';

/** One thing in a page's JSON-LD, microdata or RDFa. */
export interface Thing {
  data: DataRecord;
  /** It is a property of another thing, and not what that thing is about. */
  incidental: boolean;
  ofType: boolean;
}

/** Properties that lead from a page, or from what is said on it, to the thing that it is about. */
const LEADS_TO_SUBJECT = /^(?:mainEntity|mainEntityOfPage|about|itemReviewed|itemOffered|object)$/i;
/** Kinds that describe the site or the page, and not what it is about. */
const ABOUT_THE_SITE =
  /^(?:WebSite|\w*Page|BreadcrumbList|ItemList|ListItem|SiteNavigationElement|WP\w+|ImageObject|SearchAction)$/i;
const DEEPEST = 6;

/** The things that describe the page's subject, each with how surely it does, from 0 to 1. */
export const ownThings = once((context): { data: DataRecord; score: number }[] => {
  const all = thingsOn(context);
  const typed = all.filter(({ ofType }) => ofType);
  if (typed.length === 0) return namesakes(all, context);
  const rated = typed.map((thing) => ({ ...thing, likeness: likenessToSubject(thing.data, context) }));
  const best = rated.reduce((most, { likeness }) => Math.max(most, likeness ?? 0), 0);
  const names = new Set(typed.map(({ data }) => nameOf(data))).add(undefined).size - 1;
  return rated.flatMap(({ data, incidental, likeness }) => {
    const place = incidental ? weights.incidental : 1;
    if (likeness === undefined) return { data, score: place * (names > 1 ? weights.oneOfMany : weights.unnamed) };
    if (best >= weights.alike)
      return likeness >= best - weights.asAlike ? { data, score: incidental ? weights.unnamed : 1 } : [];
    return { data, score: place * (names > 1 ? weights.oneOfMany : weights.otherName) };
  });
});

/** The things of the context's type, for a list query. */
export function listedThings(context: Context): DataRecord[] {
  return thingsOn(context).flatMap(({ data, ofType }) => (ofType ? [data] : []));
}

/** From 0 to 1: how far a name is that of the page's subject. */
export const likenessOfName = compiledAlone((name: string, context: Context): number => {
  const own = new Set(words(name.slice(0, 300)));
  if (own.size === 0) return 0;
  const likenesses = subjectWords(context).map((subject) => {
    const shared = [...own].filter((word) => subject.has(word)).length;
    return (shared / Math.min(own.size, subject.size) + shared / Math.max(own.size, subject.size)) / 2;
  });
  return Math.max(0, ...likenesses);
});

const subjectWords = once((context) =>
  [subjectOf(context)?.text ?? '', context.page.title]
    .map((text) => new Set(words(text)))
    .filter(({ size }) => size > 0),
);

const thingsOn = once(({ page, type }): Thing[] => {
  const kinds = new Set((type.schemaOrg.length > 0 ? type.schemaOrg : [type.name]).map((kind) => kind.toLowerCase()));
  const things: Thing[] = [];
  function visit(data: Json, incidental: boolean, depth: number): void {
    if (Array.isArray(data)) for (const item of data) visit(item, incidental, depth + 1);
    if (!isRecord(data) || depth > DEEPEST) return;
    const ofType = textsAt(data, '@type').some((kind) => kinds.has(kind.toLowerCase()));
    if (ofType || !incidental) things.push({ data, incidental, ofType });
    for (const [name, value] of Object.entries(data)) {
      // What a thing of the type holds, such as its variants or related things, is read through it.
      if (typeof value === 'object' && !ofType) visit(value, incidental || !LEADS_TO_SUBJECT.test(name), depth + 1);
    }
  }
  for (const { data } of page.embedded.things) visit(data, false, 0);
  return things;
});

/** Where no thing has the type's kind, one that has the subject's name will do: it is often of a narrower kind. */
function namesakes(things: Thing[], context: Context): { data: DataRecord; score: number }[] {
  const score = context.type.schemaOrg.length > 0 ? weights.otherKind : weights.unstatedKind;
  return things
    .filter(({ data }) => !textsAt(data, '@type').some((kind) => ABOUT_THE_SITE.test(kind)))
    .filter(({ data }) => likenessOfName(nameOf(data) ?? '', context) >= weights.sameName)
    .map(({ data }) => ({ data, score }));
}

/** Undefined for a thing that has neither a name nor the page's address. */
function likenessToSubject(data: DataRecord, context: Context): number | undefined {
  const name = nameOf(data);
  const here = pathOf(context.page.url ?? '', context);
  const isHere =
    here !== '/' && textsAt(data, 'url', 'offers.url').some((url) => url[0] !== '#' && pathOf(url, context) === here);
  if (name === undefined) return isHere ? 1 : undefined;
  return likenessOfName(name, context) + (isHere ? weights.alike : 0);
}

function nameOf(data: DataRecord): string | undefined {
  return textsAt(data, 'name', 'headline', 'title')[0];
}

function pathOf(url: string, { page }: Context): string {
  if (!page.url || !URL.canParse(url, page.url)) return '/';
  const { pathname, search } = new URL(url, page.url);
  return pathname + search;
}
