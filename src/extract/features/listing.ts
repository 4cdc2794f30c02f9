// A list as a whole, and each column as it lines up with a list's rows.
import { identityTerm } from '../../definition/fields.js';
import type { Json } from '../../definition/record.js';
import { type PageContext, takesAnyText, valueKindOf, valueTypeOf } from '../../locate/context.js';
import { overlaps, runAt } from '../../locate/text/span.js';
import { mean } from '../../support/lists.js';
import type { Column } from '../candidates/columns.js';
import type { Alignment, Cell, Row } from '../candidates/rows.js';
import type { Target } from '../candidates/target.js';
import { con, family, oneOf, pro, share } from './feature.js';
import { extremeOf } from './field.js';

/** A column, with its chance of being a field's when it is judged alone. */
export interface Ranked {
  target: Target;
  column: Column;
  chance: number;
  /** Its row of features. */
  features: Float32Array;
}

export interface Aligned extends Ranked, Alignment {
  /** For each row, its first cell that has a value. */
  values: (Cell | undefined)[];
  /** The share of the rows that it fills, and of its cells that are the one value of a row. */
  coverage: number;
  fit: number;
}

/** One way to read a page as a list: the rows that one column makes, and how the best columns of each field line up with them. */
export interface Listing {
  anchor: Ranked | undefined;
  rows: Row[];
  columns: Map<Target, Aligned[]>;
}

const worthOf = ({ chance, coverage, fit }: Aligned) => chance * coverage * fit;

/** For each field, how much of its chance lies with columns that line up, and the best of them. */
export function supportOf({ columns }: Listing) {
  return [...columns].map(([target, aligned]) => ({
    target,
    chance: aligned.reduce((sum, { chance, coverage, fit }) => sum + (coverage > 0 ? chance * fit : 0), 0),
    worth: aligned.reduce((sum, one) => sum + worthOf(one), 0),
    best: aligned.reduce<Aligned | undefined>(
      (best, one) => (best && worthOf(best) >= worthOf(one) ? best : one),
      undefined,
    ),
  }));
}

const totalOf = (listing: Listing) => supportOf(listing).reduce((sum, { worth }) => sum + worth, 0);

function listFacts({ listing, all, context }: { listing: Listing; all: Listing[]; context: PageContext }) {
  const support = supportOf(listing);
  const anchor = listing.anchor as Ranked;
  const filled = support.flatMap(({ best }) => (best && worthOf(best) > 0.05 ? best : []));
  return { listing, all, context, support, anchor, filled, rows: listing.rows, total: totalOf(listing) };
}

export const list = family('list', listFacts, {
  rows: ({ rows }) => rows.length,
  fields: ({ support }) => support.length,
  anchorChance: pro(({ anchor }) => anchor.chance),
  anchorSupport: pro(({ support, anchor }) => support.find(({ target }) => target === anchor.target)?.worth),
  anchorIsHeading: ({ anchor }) => anchor.target.field.heading,
  anchorIsText: ({ anchor }) => takesAnyText(anchor.target.field),
  anchorByLabels: ({ anchor }) => anchor.column.slot === undefined,
  worth: pro(({ total }) => total),
  meanWorth: pro(({ total, support }) => total / support.length),
  leastWorth: pro(({ support }) => Math.min(...support.map(({ worth }) => worth))),
  chance: pro(({ support }) => support.reduce((sum, { chance }) => sum + chance, 0)),
  behindBest: con(({ total, all }) => Math.max(...all.map(totalOf)) - total),
  coverage: pro(({ filled }) => mean(filled, ({ coverage }) => coverage)),
  fit: pro(({ filled }) => mean(filled, ({ fit }) => fit)),
  leastFit: pro(({ filled }) => Math.min(1, ...filled.map(({ fit }) => fit))),
  leading: con(({ filled }) => filled.filter(({ how }) => how === 'before').length),
  across: ({ filled }) => filled.some(({ how }) => how === 'across'),
  ofLongest: ({ rows, all, total }) =>
    rows.length / Math.max(...all.map((other) => (totalOf(other) * 2 >= total ? other.rows.length : 0))),
  /** The share of its rows that the list's `identity` tells apart. One service on many days is one thing. */
  things: pro(({ anchor: { target }, filled, rows }) => {
    const terms = target.list?.identity.flat().map((term) => identityTerm(term).path) ?? [];
    const naming = filled.filter((one) => terms.includes([...one.target.via, one.target.field.name].join('.')));
    const keys = rows.map((_, at) => JSON.stringify(naming.map(({ values }) => values[at]?.candidate.value)));
    return terms.length === 0 ? 1 : naming.length === 0 ? 0.4 : new Set(keys).size / rows.length;
  }),
  /** The type has other fields, so its page may well have no list. */
  beside: ({ anchor: { target }, context }) => target.list !== undefined && context.type.fields.length > 1,
});

export interface CellOption {
  aligned: Aligned;
  listing: Listing;
  context: PageContext;
}

/** So many rows are looked at to compare two columns. */
const SAMPLE = 8;

function cellFacts({ aligned, listing, context }: CellOption) {
  const { target } = aligned;
  const pairsWith = (other: Aligned | undefined) => {
    const pairs: [Cell, Cell][] = [];
    for (let at = 0; other && at < SAMPLE; at++) {
      const [own, theirs] = [aligned.values[at], other.values[at]];
      if (own && theirs) pairs.push([own, theirs]);
    }
    return pairs;
  };
  const support = supportOf(listing);
  const others = support.flatMap(({ best, target: other }) =>
    best && other !== target && worthOf(best) > 0.05 ? best : [],
  );
  const title = others.find((other) => other.target.field.heading && takesAnyText(other.target.field));
  const rivals = (listing.columns.get(target) ?? []).filter((other) => other !== aligned && other.coverage > 0.3);
  const sameAs = (other: Aligned) => share(pairsWith(other), ([a, b]) => isOverlap(a, b));
  const apart = rivals.find((other) => sameAs(other) < 0.5 && pairsWith(other).length > 0);
  const claims = [...listing.columns].flatMap(([other, columns]) =>
    other !== target && valueKindOf(other.field) === valueKindOf(target.field)
      ? columns.filter((one) => one.coverage > 0 && sameAs(one) > 0.5)
      : [],
  );
  return { ...aligned, aligned, listing, context, pairsWith, others, title, rivals, apart, claims, sameAs };
}

const isOverlap = ({ candidate: a }: Cell, { candidate: b }: Cell) =>
  a.spans.slice(0, 4).some((span) => b.spans.slice(0, 4).some((other) => overlaps(span, other)));
const linkOf = ({
  candidate: {
    spans: [span],
  },
}: Cell) => span && runAt(span.box, span.start).link;
const lineOf = ({ candidate: { spans } }: Cell) => spans[0]?.box.index ?? 0;
const keyOf = (value: Json) => (typeof value === 'string' ? value : JSON.stringify(value));

type CellFacts = ReturnType<typeof cellFacts>;

export const cell = family('cell', cellFacts, {
  chance: pro(({ chance }) => chance),
  worth: pro(({ aligned }) => worthOf(aligned)),
  shareOfWorth: pro(
    ({ aligned, listing, target }) =>
      worthOf(aligned) / (listing.columns.get(target) ?? []).reduce((sum, one) => sum + worthOf(one), 0),
  ),
  /** With the chances of the other columns that give the same values. */
  pooledChance: pro(({ chance, rivals, pairsWith }) =>
    rivals.reduce(
      (sum, other) =>
        sum +
        (share(pairsWith(other), ([a, b]) => keyOf(a.candidate.value) === keyOf(b.candidate.value)) > 0.9
          ? other.chance
          : 0),
      chance,
    ),
  ),
  coverage: pro(({ coverage }) => coverage),
  ofFullest: pro(
    ({ coverage, rivals, sameAs }) =>
      coverage / Math.max(coverage, ...rivals.filter((other) => sameAs(other) > 0.5).map((other) => other.coverage)),
  ),
  fit: pro(({ fit }) => fit),
  strays: con(({ strays, column }) => strays.length / column.members.length),
  several: con(({ cells, target }) => !target.field.list && share(cells, ({ length }) => length > 1)),
  ...oneOf<CellFacts>(['inside', 'after', 'before', 'heading', 'across'], ({ how }) => how),
  anchor: pro(({ listing, column, target }) => listing.anchor?.column === column && listing.anchor.target === target),
  rows: ({ listing }) => listing.rows.length,
  distinct: ({ values }) => new Set(values.map((one) => one && keyOf(one.candidate.value))).size / values.length,
  /** Another field of its type has a better claim to the same texts. */
  claimed: con(({ claims }) =>
    Math.min(
      1,
      claims.reduce((sum, { chance }) => sum + chance, 0),
    ),
  ),
  overlapsOther: ({ others, sameAs, target }) =>
    Math.max(
      0,
      ...others
        .filter((other) => other.target.field.is !== 'Url' && other.target.field.is !== target.field.is)
        .map(sameAs),
    ),
  onTitle: ({ title, sameAs }) => title && sameAs(title),
  titlesLink: ({ title, pairsWith }) =>
    share(
      pairsWith(title),
      ([own, other]) => linkOf(other) !== undefined && (linkOf(own) ?? own.part.node.attribs.href) === linkOf(other),
    ),
  fromTitle: ({ title, pairsWith }) =>
    title ? mean(pairsWith(title), ([own, other]) => lineOf(own) - lineOf(other)) : -99,
  /** Against the field's best other column: it holds the values at the wanted end, and comes in its twin's turn. */
  extreme: pro(({ apart, pairsWith, target, context }) => {
    const end = extremeOf(target);
    return (
      end &&
      end *
        mean(pairsWith(apart), ([a, b]) =>
          Math.sign(valueTypeOf(target.field, context).compare(a.candidate.value, b.candidate.value)),
        )
    );
  }),
  /** It holds the smaller amounts, as a present price does beside a former one. */
  lower: ({ apart, pairsWith, target, context }) =>
    target.field.is === 'Money' &&
    mean(pairsWith(apart), ([a, b]) =>
      Math.sign(valueTypeOf(target.field, context).compare(b.candidate.value, a.candidate.value)),
    ),
  earlier: ({ apart, pairsWith }) => mean(pairsWith(apart), ([a, b]) => Math.sign(b.position - a.position)),
  turn: pro(({ apart, pairsWith, target: { twins, record } }) =>
    twins.length === 2
      ? mean(pairsWith(apart), ([a, b]) => Math.sign(b.position - a.position)) * (twins[0] === record ? 1 : -1)
      : 0,
  ),
});
