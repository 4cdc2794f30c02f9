// The places that a taught field's clues point at, for a single value.
import { isTag } from 'domhandler';
import type { Clues } from '../../definition/model.js';
import { type CaptionRange, findCaptions } from '../../locate/clues/captions.js';
import {
  type ClueLookup,
  pastLabel,
  pick,
  readRange,
  shorterReadings,
  tidyRange,
  unitsAt,
  unitsIn,
  type ValueRange,
  valueIn,
} from '../../locate/clues/extent.js';
import { keywordsOfName, nameMatch } from '../../locate/clues/names.js';
import { META, propertiesOf, subjectNames } from '../../locate/clues/properties.js';
import { isFormal, shapeLikeness } from '../../locate/clues/shape.js';
import { spansOf } from '../../locate/text/node-spans.js';
import { covers, keyOf, type Range } from '../../locate/text/page-text.js';
import { readData } from '../../locate/text/read-value.js';
import { parsedPath, selectAll } from '../../locate/text/select.js';
import { evaluateOnTree, type PathItem } from '../../lpath/index.js';
import { descendants } from '../../lpath/tree.js';
import type { Box } from '../../page/page.js';
import { gridOf } from '../labels/blocks.js';
import { type Candidate, candidateOf } from './candidate.js';

/** The kinds of clue. Evidence names the first that a value has. */
export const CLUES = [
  'label',
  'css',
  'schemaOrg',
  'path',
  'heading',
  'position',
  'meta',
  'after',
  'before',
  'named',
  'shape',
  'layout',
] as const;

export type Clue = (typeof CLUES)[number];

/** One clue, pointing at a range of the page or at a text that is not printed. */
interface Pointer {
  clue: Clue;
  /** From 0 to 1: less when it points at several places, or matches only in part. */
  strength: number;
  unit?: ValueRange;
  text?: string;
  /** The label that led here: the value starts after it. */
  label?: Range;
}

/** A clue that points at more places than this is followed only to the first of them. */
const MOST_PLACES = 40;
/** From this likeness, a text has the shape that was learned. */
const SAME_SHAPE = 0.85;
/** What these point at is the field's place even when it holds no value, as in "Price: ask us". */
const PLACING = new Set<Clue>(['label', 'css', 'path', 'position']);

/** `untaught` are the values that the field would be given with no clues, each with its chance. */
export function taughtValues(lookup: ClueLookup, untaught: [Candidate, number][]): Candidate[] {
  const { pageText, scope, clues } = lookup;
  const own = [byLabel, byNeighbours, bySelector, byPath, byHeading, byProperty, byName, byShape].flatMap((find) =>
    find(lookup),
  );
  const others = untaught.map(([{ spans, text }, strength]): Pointer => {
    const range = pageText.rangeOfSpans(spans);
    return { clue: 'layout', strength, ...(range ? { unit: { ...range, extent: 'text' } } : { text }) };
  });
  const found = new Map<string, Candidate>();
  for (const pointer of [...own, ...others]) {
    const { clue, strength, unit, label } = pointer;
    if (unit && !covers(scope, unit) && unit.extent !== 'line') continue;
    for (const [id, read] of readingsOf(pointer, lookup)) {
      const candidate = found.get(id) ?? read;
      const marks = candidate.clues as Map<string, number>;
      found.set(id, candidate);
      marks.set(clue, Math.max(marks.get(clue) ?? 0, strength));
      if (unit?.extent === (clues.extent ?? 'element') && clue !== 'layout') marks.set('extent', 1);
      if (clue === 'label' && label)
        candidate.label ??= { text: pageText.textOf(label), span: pageText.spansOf(label)[0] };
    }
  }
  return [...found.values()];
}

function* readingsOf({ clue, unit, text = '', label }: Pointer, lookup: ClueLookup): Generator<[string, Candidate]> {
  const { field, pageText, context } = lookup;
  if (!unit) {
    const value = readData(field, text, context);
    if (value !== null) yield [`"${text}`, candidateOf({ value, text, locator: clue, clues: new Map() })];
    return;
  }
  const whole = valueAt(unit, label, lookup);
  const shorter = whole ? shorterReadings(whole, lookup).filter(({ start }) => !label || start === whole.start) : [];
  for (const range of whole ? [whole, ...shorter] : []) {
    const read =
      readRange(range, lookup) ??
      (PLACING.has(clue) ? { value: null, text: pageText.textOf(range), range } : undefined);
    if (!read) continue;
    const clues = new Map(range === whole ? [] : [['shortened', 1]]);
    yield [
      `${read.range.start}-${read.range.end}`,
      candidateOf({ ...read, spans: pageText.spansOf(read.range), locator: clue, clues }),
    ];
  }
}

/** The value in a unit, and what follows a colon in it, since a label in the same unit may have been reworded. */
function valueAt(unit: ValueRange, label: Range | undefined, lookup: ClueLookup): Range | undefined {
  const { pageText, clues } = lookup;
  const whole = valueIn(unit, lookup);
  // Where the pattern does not fit, the text may be the value alone; or it may be something else.
  const isUncut = clues.part !== undefined && !pick(clues.part, pageText.textOf(unit));
  if (whole && isUncut && shapeLikeness(pageText.textOf(whole), [clues.shape ?? []].flat()) < SAME_SHAPE)
    return undefined;
  const start = label ? pastLabel(label.end, pageText) : 0;
  const range = whole && tidyRange({ start: Math.max(whole.start, start), end: whole.end }, pageText);
  if (!range || label || !clues.inline || range.start > pageText.alphanumericFrom(unit.start)) return range;
  const caption = /^[^:：\d]{1,40}[:：]/.exec(pageText.textOf(range))?.[0].length;
  return (caption && tidyRange({ start: range.start + caption, end: range.end }, pageText)) || range;
}

/** A whole caption counts as much as any of its like, and one that only holds the words counts after all of those. */
const strengthOf = (caption: CaptionRange, all: CaptionRange[]) =>
  1 / (caption.isWhole ? all.filter(({ isWhole }) => isWhole).length : all.length + Number(!caption.opens) + 1);

function byLabel(lookup: ClueLookup): Pointer[] {
  const { field, clues, scope, context } = lookup;
  const captions = field.labels.flatMap((label) => findCaptions(label, scope, context)).slice(0, MOST_PLACES);
  return captions.flatMap((label) => {
    const strength = strengthOf(label, captions);
    const below = clues.column ? unitsBelow(label, lookup) : [];
    return (below.length > 0 ? below : unitsAfter(label, lookup)).map((unit, row): Pointer => {
      return { clue: 'label', strength: below.length > 0 && row > 0 ? strength / 2 : strength, unit, label };
    });
  });
}

function unitsAfter(caption: Range, { pageText }: ClueLookup): ValueRange[] {
  const next = pageText.alphanumericFrom(pastLabel(caption.end, pageText));
  if (next >= pageText.text.length) return [];
  const line = pageText.lineAt(caption.start);
  return unitsAt(next, pageText).filter((unit) => unit.start >= line.start);
}

function unitsBelow(caption: Range, lookup: ClueLookup): ValueRange[] {
  let group: Box['group'] | undefined = lookup.pageText.placedRunAt(caption.start).box.group;
  while (group && !group.cell) group = group.parent;
  const cell = group?.cell;
  const rows = cell ? gridOf(cell.table, lookup.context).slice(cell.row + cell.rowSpan, cell.row + MOST_PLACES) : [];
  const cells = new Set(rows.flatMap((row) => (cell && row[cell.column]?.group?.node) || []));
  return [...cells].flatMap((node) => unitsIn(node, lookup));
}

function byNeighbours(lookup: ClueLookup): Pointer[] {
  const { clues, scope, pageText, context } = lookup;
  const places = (wording = '') =>
    findCaptions(wording, scope, context)
      .filter(({ opens }) => opens)
      .slice(0, MOST_PLACES);
  const [leading, trailing] = [places(clues.after), places(clues.before)];
  return [
    ...leading.flatMap((label) =>
      unitsAfter(label, lookup).map(
        (unit): Pointer => ({ clue: 'after', strength: strengthOf(label, leading), unit, label }),
      ),
    ),
    ...trailing.flatMap((caption) => {
      const last = pageText.alphanumericUpTo(caption.start) - 1;
      const endsThere = (unit: ValueRange) => (valueIn(unit, lookup)?.end ?? unit.end) <= caption.start;
      return (last < 0 ? [] : unitsAt(last, pageText).filter(endsThere)).map(
        (unit): Pointer => ({ clue: 'before', strength: strengthOf(caption, trailing), unit }),
      );
    }),
  ];
}

function bySelector(lookup: ClueLookup): Pointer[] {
  return lookup.field.css.flatMap((selector) => {
    const units = selectAll(selector, lookup.from)
      .slice(0, MOST_PLACES)
      .flatMap((element) => unitsIn(element, lookup));
    const strength = 1 / distinctTexts(units, lookup);
    return units.slice(0, MOST_PLACES).map((unit): Pointer => ({ clue: 'css', strength, unit }));
  });
}

function byPath(lookup: ClueLookup): Pointer[] {
  return lookup.field.path.flatMap((source) => {
    const clue = /(?<!@[\w-]+\/)(?:STR|RE)\("/.test(source) ? 'path' : 'position';
    return evaluateOnTree(parsedPath(source), lookup.from).flatMap((item): Pointer[] => {
      const units = unitsOfItem(item, source, lookup);
      if (units.length === 0) return item.text === '' ? [] : [{ clue: 'path', strength: 1, text: item.text }];
      return units.map((unit) => ({ clue, strength: 1 / units.length, unit }));
    });
  });
}

function unitsOfItem(item: PathItem, source: string, lookup: ClueLookup): ValueRange[] {
  if (parsedPath(source).steps.at(-1)?.kind === 'tag' && isTag(item.node)) return unitsIn(item.node, lookup);
  const range = lookup.pageText.rangeOfSpans(spansOf(item.flowRange, lookup.context));
  return range ? [{ ...range, extent: lookup.clues.extent ?? 'element' }] : [];
}

/** The top headings, and the lesser ones that make up much of the page's title. */
function byHeading({ field, pageText, scope, context }: ClueLookup): Pointer[] {
  if (!field.heading) return [];
  const { title, embedded } = context.page;
  const titles = [title, ...(embedded.meta.get('og:title') ?? []), ...subjectNames(context)].map(keyOf);
  const boxes = scope.end > scope.start ? new Set(pageText.placedRunsIn(scope).map(({ box }) => box)) : [];
  return [...boxes]
    .filter(({ level }) => level > 0 && level <= 3)
    .slice(0, MOST_PLACES * 2)
    .flatMap((box) =>
      unitsAt(pageText.alphanumericFrom(pageText.lineOf(box).start), pageText).flatMap((unit): Pointer[] => {
        const key = keyOf(pageText.textOf(unit));
        const share = Math.max(0, ...titles.map((own) => (key && own.includes(key) ? key.length / own.length : 0)));
        const isInside =
          pageText.placedRunAt(unit.start).box.level > 0 && pageText.placedRunAt(unit.end - 1).box.level > 0;
        return isInside && (box.level === 1 || share > 0.2)
          ? [{ clue: 'heading', strength: (Number(box.level === 1) + share) / 2, unit }]
          : [];
      }),
    );
}

function byProperty({ field, clues, context }: ClueLookup): Pointer[] {
  if (clues.repeated) return [];
  const learned = propertiesOf(context).filter(
    ({ thing, name }) => clues.thing && field.schemaOrg.includes(name) && (thing === clues.thing || thing === META),
  );
  return [
    ...learned.map(({ thing, texts: [text] }, at): Pointer => {
      if (thing === META) return { clue: 'meta', strength: 1, text: field.heading ? withoutSite(text, clues) : text };
      return { clue: 'schemaOrg', strength: 1 / (at + 1), text };
    }),
    ...(field.heading ? subjectNames(context) : []).map(
      (text): Pointer => ({ clue: 'schemaOrg', strength: 0.5, text }),
    ),
  ];
}

/** A title that is meant for sharing may have gained the site's name at its end. */
function withoutSite(title: string | undefined, { shape }: Clues): string | undefined {
  return / [|–—-] /.test(String(shape)) ? title : title?.replace(/ [|–—-] (?:(?! [|–—-] ).){1,30}$/, '');
}

function byName(lookup: ClueLookup): Pointer[] {
  const [word] = keywordsOfName(lookup.clues.named ?? '');
  if (!word) return [];
  const named = [...descendants(lookup.from)].filter((element) => {
    const { class: classes = '', id = '', itemprop = '' } = element.attribs;
    return `${classes} ${id} ${itemprop}`.toLowerCase().includes(word) && nameMatch(element, [word]) === 1;
  });
  const units = named.slice(0, MOST_PLACES).flatMap((element) => unitsIn(element, lookup));
  const strength = 1 / distinctTexts(units, lookup);
  return units.slice(0, MOST_PLACES).map((unit) => ({ clue: 'named', strength, unit }));
}

/** A price or a date may be told by its shape alone, where the page has few like it. */
function byShape(lookup: ClueLookup): Pointer[] {
  const units = lookup.clues.only ? unitsOfShape(lookup) : [];
  const strength = 1 / distinctTexts(units, lookup);
  return units.slice(0, MOST_PLACES).map((unit) => ({ clue: 'shape', strength, unit }));
}

export const distinctTexts = (units: Range[], { pageText }: ClueLookup): number =>
  new Set(units.slice(0, MOST_PLACES).map((unit) => keyOf(pageText.textOf(unit)))).size;

/** In characters. */
const LONGEST_FORMAL = 120;

/** The texts that have a field's shape, if that is a formal one. */
export function unitsOfShape(lookup: ClueLookup): ValueRange[] {
  const { clues, pageText, scope } = lookup;
  const shapes = [clues.shape ?? []].flat().filter(isFormal);
  const alike = new Map<number, ValueRange>();
  for (const placed of shapes.length > 0 ? pageText.placedRunsIn(scope) : []) {
    if (placed.end - placed.start > LONGEST_FORMAL || !/[\d@]/.test(pageText.textOf(placed))) continue;
    const colon = /^[^\d:]+:/.exec(pageText.textOf(placed))?.[0].length ?? 0;
    for (const range of [pageText.lineOf(placed.box), { start: placed.start + colon, end: placed.end }]) {
      const value = range.end - range.start <= LONGEST_FORMAL ? valueIn(range, lookup) : undefined;
      if (value && shapeLikeness(pageText.textOf(value), shapes) >= SAME_SHAPE)
        alike.set(value.start, { ...(clues.part ? range : value), extent: clues.extent ?? 'element' });
    }
  }
  return [...alike.values()];
}
