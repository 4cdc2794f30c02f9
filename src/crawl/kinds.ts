// Sorting a site's pages into kinds, by how they are built and addressed.

import type { SemanticType } from '../definition/model.js';
import type { LearnedTemplate } from '../learn/index.js';
import type { Signs } from '../outline/assess.js';
import { distinctiveFields } from '../outline/fill.js';
import { type Structure, structureLikeness, withPage } from '../outline/structure.js';
import { mean } from '../support/lists.js';

/** Pages that are built alike, and that are addressed or filled alike. */
export interface PageKind {
  id: number;
  pages: number;
  structure: Structure;
  /** The patterns of its addresses. */
  patterns: string[];
  /** Its latest pages, until it is found to have things. */
  samples: Sample[];
  /** Its pages as lists: how many rows they have, the sum of their fills, and how many link to each pattern. */
  list: { rows: number; fill: number; links: Record<string, number> };
  /** Each of its pages shows a thing. Once said, it stands. */
  hasThings?: boolean;
  /** Its rows are things, on a site whose things have no pages. */
  listsThings?: boolean;
  /** What its pages taught. */
  learned?: LearnedTemplate['fields'];
}

export interface Sample extends Signs {
  key: string;
  /** Its address is that of a list, an archive or an "about" page. */
  isIndex: boolean;
  /** Its address has a word for the type in it. */
  isNamed: boolean;
  /** A row of a list links to it, under its name. */
  isListed: boolean;
}

/** So many pages show what a kind is, and teach where its values are. */
export const SAMPLE = 12;
/** The least likeness in structure, for a page at one of the kind's own patterns, and for one elsewhere. */
export const ALIKE = { atPattern: 0.72, elsewhere: 0.85 };
const MOST_KINDS = 150;
const MOST_PATTERNS = 200;

/** From 0 to 1: how far the page's own values fill the type. */
export const ownFill = ({ values }: Signs, type: SemanticType): number =>
  Object.values(values).reduce((sum, [confidence]) => sum + confidence, 0) / (distinctiveFields(type).length || 1);

/** Most of what it has belongs to the things that it lists. */
export const isBorrowed = (signs: Signs, type: SemanticType): boolean =>
  signs.borrowed / (distinctiveFields(type).length || 1) > ownFill(signs, type);

export const hasThingsAt = (kinds: PageKind[], pattern: string | null | undefined): boolean =>
  !!pattern && kinds.some(({ hasThings, patterns }) => hasThings && patterns.includes(pattern));

/** The kind that a page is of, which may be a new one. The page is counted in it. */
export function classify(
  kinds: PageKind[],
  parts: string[],
  pattern: string,
  sample: Sample,
  type: SemanticType,
): PageKind {
  const ranked = kinds
    .map((kind) => ({ kind, alike: structureLikeness(parts, kind.structure) }))
    .sort((a, b) => b.alike - a.alike);
  const isAtHome = ({ patterns, samples }: PageKind) => patterns.includes(pattern) && isAddressedLike(sample, samples);
  const kind =
    ranked.find(({ kind, alike }) => alike >= ALIKE.atPattern && isAtHome(kind))?.kind ??
    ranked.find(({ kind, alike }) => alike >= ALIKE.elsewhere && isFilledLike(sample, kind, pattern, type))?.kind ??
    (kinds.length >= MOST_KINDS ? ranked.find(({ kind }) => !kind.hasThings)?.kind : undefined) ??
    newKind(kinds);
  if (!kind.patterns.includes(pattern) && kind.patterns.length < MOST_PATTERNS) kind.patterns.push(pattern);
  if (kind.pages < SAMPLE * 2) kind.structure = withPage(kind.structure, kind.pages, parts);
  kind.pages++;
  if (!kind.hasThings)
    kind.samples = [...kind.samples.filter(({ key }) => key !== sample.key), sample].slice(-SAMPLE * 2);
  return kind;
}

const isAddressedLike = ({ isIndex }: Sample, samples: Sample[]): boolean =>
  mean(samples, (other) => other.isIndex === isIndex) >= 0.5;

/** Things may be addressed by their category, and lists by anything, so one kind may have many patterns. */
function isFilledLike(sample: Sample, { samples, patterns }: PageKind, pattern: string, type: SemanticType): boolean {
  const [fill, usual] = [ownFill(sample, type), mean(samples, (other) => ownFill(other, type))];
  const agrees = (sign: (signs: Sample) => boolean) => mean(samples, (other) => sign(other) === sign(sample)) >= 0.5;
  // Pages that have no values are alike only in what they lack.
  const pathOf = (each: string) => each.split('?', 1)[0];
  if (Math.max(fill, usual) < 0.1)
    return agrees(({ isIndex }) => isIndex) && (sample.isIndex || patterns.map(pathOf).includes(pathOf(pattern)));
  return (
    Math.min(fill, usual) >= 0.7 * Math.max(fill, usual) &&
    agrees(({ isDeclared }) => isDeclared) &&
    agrees(({ isIndex }) => isIndex) &&
    agrees((signs) => isBorrowed(signs, type))
  );
}

function newKind(kinds: PageKind[]): PageKind {
  const list = { rows: 0, fill: 0, links: {} };
  const kind = { id: kinds.length, pages: 0, structure: {}, patterns: [], samples: [], list };
  kinds.push(kind);
  return kind;
}
