import { isTag } from 'domhandler';
import type { Json } from '../../definition/record.js';
import { evaluate } from '../../lpath/index.js';
import type { Candidate } from '../candidate.js';
import { spansOf } from '../node-spans.js';
import { readData } from '../read-value.js';
import { pathOf, selectAll } from '../select.js';
import { cast, type Election, loudest, scoreOf, totalOf } from './ballot.js';
import { type Caption, findCaptions } from './captions.js';
import { unitsIn } from './extent.js';
import { nameMatch, wordsOfName } from './names.js';
import { META, propertiesOf } from './properties.js';
import { readRange } from './read-range.js';
import { likeness } from './shape.js';
import { keyOf, type Range } from './sheet.js';
import {
  besideCaption,
  countedShare,
  inSeries,
  isCounted,
  LONG_ITEM,
  type Slate,
  slateOf,
  withoutProse,
} from './slates.js';
import { clues as valueWeights, clueLists as weights } from './weights.js';

/** A slate that one clue points at, which lends its vote to every slate that says much the same. */
interface Proposal {
  kind: string;
  weight: number;
  slate: Slate;
}

/** Lets a list field's clues vote among the page's lists, printed and embedded. */
export function electList(election: Election): Candidate[] {
  const [winner, ...rest] = rankLists(election);
  if (!winner || totalOf(winner.votes) < weights.least) return [];
  const { field, sheet, context } = election;
  const values =
    winner.ranges.length > 0
      ? winner.ranges.map((range) => readRange(range, election)?.value ?? null)
      : winner.texts.map((text) => readData(field, text, context));
  const value: Json[] = values.filter((item) => item !== null);
  const rival = rest.find((slate) => agreement(slate, winner) < 0.3);
  const score = scoreOf(totalOf(winner.votes) - weights.least + valueWeights.least, rival ? totalOf(rival.votes) : 0);
  const spans = winner.ranges.flatMap((range) => sheet.spansOf(range));
  return value.length > 0
    ? [{ value, text: winner.texts.join(', '), locator: loudest(winner.votes), score, spans }]
    : [];
}

/** Every list that some clue speaks for, best first. */
export function rankLists(election: Election): Slate[] {
  const { field, clues, sheet, scope } = election;
  const proposals = [...addressed(election), ...embedded(election), ...offered(election)];
  const words = wordsOf(election);
  const captions = [...field.labels, clues.after ?? ''].flatMap((label) => findCaptions(label, scope, sheet));
  if (captions.length === 0)
    captions.push(...words.slice(0, 2).flatMap((word) => findCaptions(`/${word}s?/`, scope, sheet)));
  const printed = [
    ...(clues.separator ? [] : inSeries(election)),
    ...captions.flatMap((caption) => besideCaption(caption, election)),
  ];
  const slates = [...proposals.map(({ slate }) => slate), ...printed].filter(({ texts }) => texts.length > 0);
  for (const slate of slates) {
    for (const { kind, weight, slate: proposed } of proposals) {
      cast(slate.votes, kind, weight * (proposed === slate ? 1 : weights.echo * agreement(slate, proposed) ** 2));
    }
    cast(
      slate.votes,
      'label',
      weights.label * Math.max(0, ...captions.map((c) => c.strength * nearness(c, slate, election))),
    );
    const inner = slate.ranges[0] && sheet.pieceAt(slate.ranges[0].start).run.node;
    for (const node of [slate.node, inner])
      cast(slate.votes, 'named', node ? weights.names * nameMatch(node, words) * (node === inner ? 0.9 : 1) : 0);
  }
  const pointed = slates.filter(({ votes }) => totalOf(votes) > 0);
  for (const slate of pointed) lendPlace(slate, pointed);
  const running = pointed.filter(({ votes }) => totalOf(votes) >= weights.leastPointed);
  for (const slate of running) cast(slate.votes, 'shape', fitOf(slate, election));
  return running.sort((a, b) => totalOf(b.votes) - totalOf(a.votes));
}

/** What the list was called, the most telling first: by its embedded property, by the names around it, and by its label. */
function wordsOf({ field, clues }: Election): string[] {
  const property = clues.thing ? field.schemaOrg.flatMap((name) => wordsOfName(name).slice(-1)) : [];
  return [
    ...new Set([
      ...property,
      ...wordsOfName(clues.named ?? ''),
      ...field.labels.flatMap((label) => wordsOfName(label).slice(0, 1)),
    ]),
  ];
}

const MOST_LISTS = 20;

function addressed(election: Election): Proposal[] {
  const { field, from, sheet, context } = election;
  const bySelector = field.css.flatMap((selector) => {
    const elements = selectAll(selector, from);
    const units = withoutProse(
      elements.flatMap((element) => unitsIn(element, election)),
      elements[0],
      election,
    );
    // A separated list is all in one element, so several matches are several lists.
    const lists = election.clues.separator ? units.slice(0, MOST_LISTS).map((unit) => [unit]) : [units];
    const weight = (/[.#[]/.test(selector) ? weights.css : weights.bareCss) / Math.sqrt(lists.length);
    return lists.map((list) => ({ kind: 'css', weight, slate: slateOf(list, election) }));
  });
  const byPath = field.path.map((source) => {
    const path = pathOf(source);
    const items = evaluate(path, from);
    if (items[0]?.attribute)
      return {
        kind: 'path',
        weight: weights.css,
        slate: { texts: items.map(({ text }) => text), ranges: [], votes: new Map() },
      };
    const units = items.flatMap(({ node, stretch }): Range[] => {
      if (path.steps.at(-1)?.kind === 'tag' && isTag(node)) return unitsIn(node, election);
      return [sheet.rangeOfSpans(spansOf(stretch, context)) ?? []].flat();
    });
    return { kind: 'path', weight: weights.path, slate: slateOf(units, election) };
  });
  return [...bySelector, ...byPath];
}

/** The property that was learned; or, on a page that has gained embedded data since, one that is named as the list was. */
function embedded(election: Election): Proposal[] {
  const { field, clues, context } = election;
  if (clues.repeated) return [];
  const words = [...wordsOf(election).slice(0, 1), ...field.labels.flatMap(wordsOfName)];
  return propertiesOf(context).flatMap(({ thing, name, texts }) => {
    const learned = thing === clues.thing && field.schemaOrg.includes(name);
    const isList = thing !== META && texts.length > 1;
    const alike = isList && words.includes(wordsOfName(name).at(-1) ?? '');
    const any = isList && isCounted(election) && countedShare(texts) >= 0.5 && !name.includes('.');
    const weight = learned ? weights.property : alike ? weights.likeProperty : any ? weights.anyProperty : 0;
    return weight > 0 ? [{ kind: 'schemaOrg', weight, slate: { texts, ranges: [], votes: new Map() } }] : [];
  });
}

function offered(election: Election): Proposal[] {
  const [best] = election.others.filter(({ spans }) => spans.length > 1).sort((a, b) => b.score - a.score);
  if (!best || !Array.isArray(best.value) || best.value.length !== best.spans.length) return [];
  const ranges = best.spans.flatMap((span) => election.sheet.rangeOfSpans([span]) ?? []);
  return [{ kind: 'layout', weight: best.score * weights.others, slate: slateOf(ranges, election) }];
}

/** From 1, for a list right after its caption, down to 0. Controls and a subheading may stand between. */
function nearness(caption: Caption, { ranges: [first] }: Slate, { sheet, context }: Election): number {
  if (!first || first.start < caption.end) return 0;
  const gap = sheet.inkFrom(first.start) - sheet.inkFrom(caption.end);
  const { level, index } = sheet.pieceAt(caption.start).box;
  // A label in a line governs only what is beside it.
  const hasOwn =
    level === 0 &&
    caption.strength === 1 &&
    /^ ?[:：][^\n]*\p{L}/u.test(sheet.text.slice(caption.end, sheet.lineAt(caption.start).end));
  if (gap > 0 && hasOwn) return 0;
  // Another heading of its rank ends a heading's section.
  const between = gap < weights.reach ? context.page.boxes.slice(index + 1, sheet.pieceAt(first.start).box.index) : [];
  if (between.some((box) => box.level > 0 && box.level <= level && !/\d|:$/.test(box.text))) return weights.pastHeading;
  return Math.max(0, 1 - gap / weights.reach);
}

/** An embedded list has no place of its own, so it takes the votes for the place where it is printed. */
function lendPlace(slate: Slate, all: Slate[]): void {
  if (slate.ranges.length > 0) return;
  for (const other of all) {
    const share = other.ranges.length > 0 ? agreement(slate, other) ** 2 : 0;
    for (const kind of ['label', 'named']) cast(slate.votes, kind, share * (other.votes.get(kind) ?? 0));
  }
}

/** So many items tell how a list looks. */
const SAMPLE = 12;
function fitOf({ texts }: Slate, election: Election): number {
  const shapes = [election.clues.shape ?? []].flat();
  const longest = shapes.every((shape) => shape.endsWith('…')) ? Number.POSITIVE_INFINITY : LONG_ITEM;
  const sample = texts.filter((_, at) => at % Math.ceil(texts.length / SAMPLE) === 0);
  const mean =
    sample.reduce((sum, text) => sum + (text.length > longest ? 0 : likeness(text, shapes)), 0) / sample.length;
  const counted = isCounted(election) ? (Math.min(1, countedShare(texts) / 0.7) * 2 - 1) * weights.counted : 0;
  const alike = shapes.length > 0 ? (mean - weights.fairShape) * weights.shape : 0;
  return alike + counted + Math.log(texts.length) * weights.longer + (texts.length === 1 ? weights.single : 0);
}

const vocabularies = new WeakMap<Slate, Set<string>>();

function vocabularyOf(slate: Slate): Set<string> {
  const words =
    vocabularies.get(slate) ??
    new Set(
      slate.texts
        .join(' ')
        .split(/[\s\d]+/)
        .map(keyOf)
        .filter(Boolean),
    );
  vocabularies.set(slate, words.size > 0 ? words : new Set(slate.texts));
  return vocabularies.get(slate) ?? words;
}

/** From 0 to 1: whether two lists say the same in about as many items, though their wording may differ a little. */
function agreement(a: Slate, b: Slate): number {
  const sizes = Math.min(a.texts.length, b.texts.length) / Math.max(a.texts.length, b.texts.length, 1);
  if (sizes < 0.2) return 0;
  const [ours, theirs] = [vocabularyOf(a), vocabularyOf(b)];
  const common = [...ours].filter((word) => theirs.has(word)).length;
  return (common / Math.max(ours.size, theirs.size, 1)) * Math.sqrt(sizes);
}
