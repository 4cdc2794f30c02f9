// The slot whose values the reader believes the most, over all of a site's pages.
import type { TemplateSlot, ValueField } from '../../definition/model.js';
import type { Json } from '../../definition/record.js';
import { type AtSlot, type Candidate, readSlot, sayTheSame, type Target } from '../../extract/for-learning.js';
import { takesAnyText } from '../../locate/context.js';
import { keyOf } from '../../locate/text/page-text.js';
import { runAt } from '../../locate/text/span.js';
import type { Chains } from './chains.js';
import { type Proposal, proposalsFor } from './proposals.js';
import type { FieldOnPage, Vote } from './votes.js';

/** A slot that was read on every page. */
export interface SlotTrial extends Proposal {
  reads: AtSlot[];
  /** For each page, the reader's chance for the value that was read; 0 where none was. */
  chances: number[];
  score: number;
}

/** A value at the slot speaks for it when the reader gives that more than this chance, and otherwise against. */
const NEUTRAL = 0.04;
/** The worth of a proposal's cost, in chances. */
const COST_WEIGHT = 0.06;
/** Slots are proposed for so many of a page's likeliest candidates, on so many pages. */
const MOST_CANDIDATES = 5;
const MOST_PAGES = 8;
const LEAST_CHANCE = 0.03;
/** What a value is worth that agrees with a candidate but for its punctuation, or its precision or a few items. */
const NEARLY = 0.97;
const ROUGHLY = 0.8;

export function bestSlot(target: Target, samples: FieldOnPage[], chains: Chains): SlotTrial | undefined {
  const judges = samples.map((sample) => judgeOf(target.field, sample));
  const ceilings = samples.map(({ votes }, at) =>
    Math.max(NEUTRAL, ...votes.slice(0, MOST_CANDIDATES).map(({ candidate }) => judges[at]?.(candidate) ?? 0)),
  );
  const tried = new Set<string>();
  const proposed: TemplateSlot[] = [];
  let best: SlotTrial | undefined;

  /** A trial ends as soon as it cannot overtake the best. */
  function attempt({ slot, cost }: Proposal): void {
    const key = JSON.stringify(slot);
    if (tried.has(key)) return;
    tried.add(key);
    const trial: SlotTrial = { slot, cost, reads: [], chances: [], score: -cost * COST_WEIGHT };
    let left = ceilings.reduce((sum, ceiling) => sum + ceiling - NEUTRAL, 0);
    for (const [at, { context }] of samples.entries()) {
      if (trial.score + left <= (best?.score ?? 0)) return;
      const read = readSlot(target, slot, context.page.document, context);
      const chance = typeof read === 'object' ? (judges[at]?.(read) ?? 0) : 0;
      trial.reads.push(read);
      trial.chances.push(chance);
      trial.score += typeof read === 'object' ? chance - NEUTRAL : 0;
      left -= (ceilings[at] as number) - NEUTRAL;
    }
    if (trial.score > (best?.score ?? 0) && !cutsByChance(trial, target, samples)) best = trial;
  }

  // Each turn goes to the page on which the best slot so far falls shortest of the reader.
  const open = new Set(samples.keys());
  const shortfall = (at: number) => (ceilings[at] as number) - (best?.chances[at] ?? 0);
  for (let turn = 0; turn < MOST_PAGES && open.size > 0; turn++) {
    const at = [...open].reduce((a, b) => (shortfall(b) > shortfall(a) ? b : a));
    if (turn > 1 && shortfall(at) <= NEUTRAL) break;
    open.delete(at);
    const { votes, context } = samples[at] as FieldOnPage;
    const judge = judges[at] as Judge;
    const proposals = likeliest(votes, judge).flatMap(({ candidate }) =>
      proposalsFor(candidate, target.field, chains, context),
    );
    for (const proposal of proposals.sort((a, b) => a.cost - b.cost)) attempt(proposal);
    proposed.push(...proposals.map(({ slot }) => slot));
    for (const wider of best ? widened(best, proposed) : []) attempt(wider);
  }
  return best;
}

/** A pattern for words must cut so many of the pages' texts. */
const LEAST_CUT = { pages: 2, share: 0.3 };

/** The reader may drop a bracket or the like on a page or two. That is no habit of the site's. */
function cutsByChance({ slot, reads }: SlotTrial, target: Target, samples: FieldOnPage[]): boolean {
  if (slot.part === undefined || !takesAnyText(target.field)) return false;
  const hits = samples.flatMap(({ context }, at) =>
    typeof reads[at] === 'object' ? { context, read: reads[at] } : [],
  );
  const cut = hits.filter(({ context, read }) => {
    const whole = readSlot(target, { ...slot, part: undefined }, context.page.document, context);
    return typeof whole !== 'object' || whole.text !== read.text;
  });
  return cut.length < Math.max(LEAST_CUT.pages, hits.length * LEAST_CUT.share);
}

/** An unlikely candidate that says the same as a likely one may stand in a steadier place. */
function likeliest(votes: Vote[], judge: Judge): Vote[] {
  const others = votes.slice(MOST_CANDIDATES, MOST_CANDIDATES * 4).filter(({ candidate }) => judge(candidate) > 0.5);
  return [...votes.slice(0, MOST_CANDIDATES), ...others.slice(0, 2)].filter(
    ({ candidate }) => judge(candidate) >= LEAST_CHANCE,
  );
}

/** The best slot with what other pages need of it: "Authors:" beside "Author:", more lines, or a separator. */
function widened({ slot, cost }: Proposal, others: TemplateSlot[]): Proposal[] {
  const alike = others.filter(({ css, extent }) => css === slot.css && extent === slot.extent);
  const labels = [slot.label ?? []].flat();
  const slots = alike.flatMap(({ label, multiline, separator, amid }): TemplateSlot[] => [
    ...(typeof label === 'string' && labels.length > 0 && !labels.includes(label)
      ? [{ ...slot, label: [...labels, label].sort((a, b) => b.length - a.length) }]
      : []),
    ...(multiline ? [{ ...slot, multiline }] : []),
    ...(amid ? [{ ...slot, amid }] : []),
    ...(separator ? [{ ...slot, separator }] : []),
  ]);
  return slots.map((wider) => ({ slot: wider, cost: cost + (wider.label === slot.label ? 0.1 : COST_OF_LABEL) }));
}

/** Words that change from page to page are no label, though enough of them would fit the pages at hand. */
const COST_OF_LABEL = 1.5;

/** The reader's chance for a value on one page, wherever it found that. */
type Judge = (read: Candidate) => number;

function judgeOf(field: ValueField, { votes, context }: FieldOnPage): Judge {
  const counted = votes
    .filter(({ chance }) => chance > 0.001)
    .map((vote) => ({ ...vote, exact: JSON.stringify(vote.candidate.value), loose: looseKey(vote.candidate.value) }));
  const known = new Map<string, number>();
  return (read) => {
    const exact = JSON.stringify(read.value);
    let sum = known.get(exact);
    if (sum !== undefined) return sum;
    const loose = looseKey(read.value);
    sum = 0;
    for (const vote of counted) {
      if (vote.exact === exact) sum += vote.chance;
      else if (vote.loose === loose) sum += vote.chance * NEARLY;
      else if (isEven(read) && goesOn(read.value, vote.candidate.value)) sum += vote.chance;
      else if (sayTheSame(field, vote.candidate, read, context)) sum += vote.chance * ROUGHLY;
    }
    known.set(exact, sum);
    return sum;
  };
}

/** The reader may stop at a list's first item, where the slot has the few others too. */
function goesOn(read: Json, voted: Json): boolean {
  if (!Array.isArray(read) || !Array.isArray(voted) || read.length > voted.length + FEW_MORE) return false;
  return voted.every((item, at) => item === read[at]);
}

const FEW_MORE = 3;

/** Its items are links side by side. */
const isEven = ({ spans }: Candidate) =>
  spans.every(({ box, start }) => box === spans[0]?.box && runAt(box, start).link !== undefined);

export const looseKey = (value: Json): string =>
  JSON.stringify([value].flat().map((item) => (typeof item === 'string' ? keyOf(item) : item)));
