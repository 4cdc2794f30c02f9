import { isTag } from 'domhandler';
import type { Clues } from '../../definition/model.js';
import { evaluate, type PathItem } from '../../lpath/index.js';
import { descendants } from '../../lpath/tree.js';
import { spansOf } from '../node-spans.js';
import { pathOf, selectAll } from '../select.js';
import type { Election } from './ballot.js';
import { type Caption, cellOf, columnOf, findCaptions } from './captions.js';
import { pastLabel, type Unit, unitsAt, unitsIn, valueIn } from './extent.js';
import { nameMatch, wordsOfName } from './names.js';
import { META, propertiesOf, subjectNames } from './properties.js';
import { isFormal, likeness } from './shape.js';
import { covers, keyOf, type Range } from './sheet.js';
import { clues as weights } from './weights.js';

/** One clue's vote for a stretch of the page, or for a text that is not printed. */
export interface Nomination {
  kind: string;
  weight: number;
  unit?: Unit;
  text?: string;
  /** The label that led here: the value starts after it. */
  label?: Range;
}

/** A clue that points at more places than this is followed only to the first of them. */
const MOST_PLACES = 40;

/** Every vote that a field's clues cast for a single value. */
export function nominate(election: Election): Nomination[] {
  return [byLabel, byNeighbours, bySelector, byPath, byHeading, byProperty, byName, byShape, byOthers]
    .flatMap((clue) => clue(election))
    .filter(({ unit }) => !unit || covers(election.scope, unit) || unit.extent === 'line');
}

/** A clue that points at several places says less of each. */
const shared = (weight: number, places: number, loss: number) => weight / Math.max(1, places) ** loss;

function byLabel(election: Election): Nomination[] {
  const { field, clues, scope, sheet } = election;
  const captions = field.labels.flatMap((label) => findCaptions(label, scope, sheet));
  const best = Math.max(0, ...captions.map((caption) => caption.strength));
  const places = captions.filter((caption) => caption.strength === best).length;
  return captions.slice(0, MOST_PLACES).flatMap((label) => {
    const weight = shared(weights.label, places, weights.repeatedLabel) * label.strength ** (best === 1 ? 2 : 1);
    const below = clues.column ? unitsBelow(label, election) : [];
    const beside = unitsAfter(label, election);
    return [
      ...below.map((unit, row) => ({ kind: 'label', weight: row === 0 ? weight : weight * 0.8, unit, label })),
      ...(below.length > 0 ? [] : beside).map((unit) => ({ kind: 'label', weight, unit, label })),
    ];
  });
}

function unitsAfter(caption: Range, { sheet }: Election): Unit[] {
  const next = sheet.inkFrom(pastLabel(caption.end, sheet));
  if (next >= sheet.text.length) return [];
  const line = sheet.lineAt(caption.start);
  return unitsAt(next, sheet).filter((unit) => unit.start >= line.start);
}

function unitsBelow(caption: Caption, election: Election): Unit[] {
  const header = cellOf(election.sheet.pieceAt(caption.start).box);
  const cells = header ? columnOf(header).filter((cell) => cell.start > header.start) : [];
  return cells.slice(0, MOST_PLACES).flatMap((cell) => unitsIn(cell.node, election));
}

function byNeighbours(election: Election): Nomination[] {
  const { clues, scope, sheet } = election;
  const places = (wording = '') => findCaptions(wording, scope, sheet).filter(({ strength }) => strength > 0.5);
  const [leading, trailing] = [places(clues.after), places(clues.before)];
  return [
    ...leading.slice(0, MOST_PLACES).flatMap((label) => {
      const weight = shared(weights.after, leading.length, weights.repeated) * label.strength;
      return unitsAfter(label, election).map((unit) => ({ kind: 'after', weight, unit, label }));
    }),
    ...trailing.slice(0, MOST_PLACES).flatMap((caption) => {
      const last = sheet.inkUpTo(caption.start) - 1;
      const weight = shared(weights.before, trailing.length, weights.repeated) * caption.strength;
      const endsThere = (unit: Unit) => (valueIn(unit, election)?.end ?? unit.end) <= caption.start;
      return (last < 0 ? [] : unitsAt(last, sheet).filter(endsThere)).map((unit) => ({ kind: 'before', weight, unit }));
    }),
  ];
}

function bySelector(election: Election): Nomination[] {
  return election.field.css.flatMap((selector) => {
    const units = selectAll(selector, election.from).flatMap((element) => unitsIn(element, election));
    const places = distinctTexts(units, election);
    const isNamed = /[.#[][^ >]*$|h1$/.test(selector);
    const weight = isNamed
      ? shared(weights.named, places, weights.repeated)
      : shared(weights.unnamed, places, /[.#[]/.test(selector) ? weights.repeated : 1);
    return units.slice(0, MOST_PLACES).map((unit) => ({ kind: 'css', weight, unit }));
  });
}

function byPath(election: Election): Nomination[] {
  return election.field.path.flatMap((source) => {
    const anchored = /(?<!@[\w-]+\/)(?:STR|RE)\("/.test(source);
    const position =
      election.field.css.length + election.field.path.length > 1 ? weights.position : weights.onlyPosition;
    const vote = anchored ? { kind: 'path', weight: weights.anchored } : { kind: 'position', weight: position };
    return evaluate(pathOf(source), election.from).flatMap((item): Nomination[] => {
      const units = unitsOfItem(item, source, election);
      if (units.length === 0) return item.text === '' ? [] : [{ ...vote, weight: weights.unprinted, text: item.text }];
      return units.map((unit) => ({ ...vote, weight: shared(vote.weight, units.length, weights.repeated), unit }));
    });
  });
}

function unitsOfItem(item: PathItem, source: string, election: Election): Unit[] {
  if (pathOf(source).steps.at(-1)?.kind === 'tag' && isTag(item.node)) return unitsIn(item.node, election);
  const range = election.sheet.rangeOfSpans(spansOf(item.stretch, election.context));
  return range ? [{ ...range, extent: election.clues.extent ?? 'element' }] : [];
}

function byHeading(election: Election): Nomination[] {
  const { field, sheet, scope, context } = election;
  if (!field.heading) return [];
  const titles = [
    context.page.title,
    ...(context.page.embedded.meta.get('og:title') ?? []),
    ...subjectNames(context),
  ].map(keyOf);
  const headings = [...descendants(election.from)].filter((element) => /^h[1-3]$/.test(element.name));
  return headings.flatMap((element) => {
    const range = sheet.rangeOf(element);
    if (!range || !covers(scope, range)) return [];
    return unitsAt(sheet.inkFrom(range.start), sheet).flatMap((unit) => {
      const key = keyOf(sheet.textOf(unit));
      const share = Math.max(0, ...titles.map((title) => (key && title.includes(key) ? key.length / title.length : 0)));
      const weight = (element.name === 'h1' ? weights.topHeading : 0) + weights.title * Math.min(1, share * 1.5);
      return covers(range, unit) && weight > 0.5 ? [{ kind: 'heading', weight, unit }] : [];
    });
  });
}

function byProperty({ field, clues, context }: Election): Nomination[] {
  if (clues.repeated) return [];
  const learned = propertiesOf(context).filter(
    ({ thing, name }) => clues.thing && field.schemaOrg.includes(name) && (thing === clues.thing || thing === META),
  );
  const subjects = field.heading ? subjectNames(context) : [];
  return [
    ...learned.map(({ thing, texts: [text] }, at) => {
      const isFirst = learned.findIndex((other) => other.thing === thing) === at;
      return thing === META
        ? { kind: 'meta', weight: weights.meta, text: field.heading ? withoutSite(text, clues) : text }
        : { kind: 'schemaOrg', weight: weights.property * (isFirst ? 1 : 0.6), text };
    }),
    ...subjects.map((text) => ({ kind: 'schemaOrg', weight: weights.subjectProperty, text })),
  ];
}

/** A title that is meant for sharing may have gained the site's name at its end. */
function withoutSite(title: string | undefined, { shape }: Clues): string | undefined {
  return / [|–—-] /.test(String(shape)) ? title : title?.replace(/ [|–—-] (?:(?! [|–—-] ).){1,30}$/, '');
}

function byName(election: Election): Nomination[] {
  const { clues, scope } = election;
  const [word] = wordsOfName(clues.named ?? '');
  if (!word) return [];
  const named = [...descendants(election.from)].filter((element) => {
    const { class: classes = '', id = '', itemprop = '' } = element.attribs;
    return `${classes} ${id} ${itemprop}`.toLowerCase().includes(word) && nameMatch(element, [word]) === 1;
  });
  const units = named.flatMap((element) => unitsIn(element, election)).filter((unit) => covers(scope, unit));
  return units.slice(0, MOST_PLACES).map((unit) => ({ kind: 'named', weight: 0, unit }));
}

/** A price or a date may be told by its shape alone, where the page has few like it. */
function byShape(election: Election): Nomination[] {
  const units = election.clues.only ? unitsOfShape(election) : [];
  const weight = shared(weights.onlyShape, distinctTexts(units, election), 1);
  return units.slice(0, MOST_PLACES).map((unit) => ({ kind: 'shape', weight, unit }));
}

export const distinctTexts = (units: Range[], { sheet }: Election): number =>
  new Set(units.slice(0, MOST_PLACES).map((unit) => keyOf(sheet.textOf(unit)))).size;

/** The texts that have a field's shape, if that is a formal one. */
export function unitsOfShape(election: Election): Unit[] {
  const { clues, sheet, scope } = election;
  const shapes = [clues.shape ?? []].flat().filter(isFormal);
  if (shapes.length === 0) return [];
  const alike = new Map<number, Unit>();
  for (const piece of sheet.piecesIn(scope)) {
    if (piece.end - piece.start > 120 || !/[\d@]/.test(sheet.textOf(piece))) continue;
    const line = sheet.lineOf(piece.box);
    const colon = /^[^\d:]+:/.exec(sheet.textOf(piece))?.[0].length ?? 0;
    for (const range of [line, { start: piece.start + colon, end: piece.end }]) {
      const value = range.end - range.start <= 120 ? valueIn(range, election) : undefined;
      if (value && likeness(sheet.textOf(value), shapes) >= weights.sameShape) {
        alike.set(value.start, { ...(clues.part ? range : value), extent: clues.extent ?? 'element' });
      }
    }
  }
  return [...alike.values()];
}

function byOthers({ others, sheet }: Election): Nomination[] {
  const best = others.filter(({ value }) => value !== null).sort((a, b) => b.score - a.score);
  return best.slice(0, 5).map(({ score, spans, text, locator }) => {
    const range = sheet.rangeOfSpans(spans);
    const place = range ? { unit: { ...range, extent: 'text' as const } } : { text };
    return { kind: locator, weight: score * weights.others, ...place };
  });
}
