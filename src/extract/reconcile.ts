import type { ValueField } from '../definition/model.js';
import type { Candidate } from './candidate.js';
import { type Context, takesAnyText, valueTypeOf } from './context.js';
import { wantsProse } from './labels/read-words.js';
import { isOnOtherCard } from './other-cards.js';
import { sideAmounts } from './side-amounts.js';
import { splitAmountAround } from './split-amounts.js';
import { describesSubject } from './standing.js';
import { otherCard, reconciling as weights } from './weights.js';

/** Lowers some of a field's candidates for what the others, or the words around them, show. */
type Rule = (field: ValueField, candidates: Candidate[], context: Context) => Candidate[];

const rules: Rule[] = [sideAmounts, onOtherCards, pieces, sectionOverLine, cardOverHeading, printedOrEmbedded];
const EMBEDDED = new Set(['schemaOrg', 'openGraph']);

/** Settles the disagreements between locators that have a known cause, so that the scorer does not take them for doubt. */
export function reconcile(field: ValueField, candidates: Candidate[], context: Context): Candidate[] {
  return rules.reduce((settled, rule) => (settled.length > 0 ? rule(field, settled, context) : settled), candidates);
}

/** A price or a state on the card of another thing is that thing's. */
function onOtherCards(field: ValueField, candidates: Candidate[], context: Context): Candidate[] {
  if (!(field.is === 'Money' || field.values) || !describesSubject(field, context)) return candidates;
  const isOther = ({ locator, spans: [span] }: Candidate) =>
    isCaptioned(locator) && span !== undefined && isOnOtherCard(span.box, context);
  return lowered(candidates, isOther, otherCard.left);
}

/** One piece of an amount that is drawn in several is no amount itself. */
function pieces(field: ValueField, candidates: Candidate[], context: Context): Candidate[] {
  if (field.is !== 'Money' || field.list) return candidates;
  return candidates.map((candidate) => {
    const box = isCaptioned(candidate.locator) && candidate.value !== null ? candidate.spans[0]?.box : undefined;
    const split = box && splitAmountAround(box, field, context);
    return split
      ? { ...candidate, value: split.value, text: split.boxes.map(({ text }) => text).join(' ') }
      : candidate;
  });
}

const isCaptioned = (locator: string) => locator === 'label' || locator === 'hint';

/** The line after a heading is no rival to the list under it, and a list of long items does not fit on one line. */
function sectionOverLine(field: ValueField, candidates: Candidate[]): Candidate[] {
  const section = candidates.find(({ locator, spans }) => locator === 'section' && spans.length > 1);
  if (!section) return candidates;
  const isLong = field.looksLike !== undefined || wantsProse(field);
  const isUnder = ({ label, spans }: Candidate) =>
    label?.span?.box === section.label?.span?.box && spans[0]?.box !== label?.span?.box;
  const isLine = (other: Candidate) => isCaptioned(other.locator) && (isLong || isUnder(other));
  return lowered(candidates, isLine, section.score * weights.overruled);
}

function cardOverHeading(_: ValueField, candidates: Candidate[]): Candidate[] {
  const card = candidates.find(({ locator }) => locator === 'card');
  if (!card) return candidates;
  const isOther = (other: Candidate) => other.locator === 'heading' && other.text !== card.text;
  return lowered(candidates, isOther, weights.overruled);
}

/**
 * Embedded data goes stale and holds keys that no reader sees, so an amount, code or state that is plainly printed
 * outweighs one that is printed nowhere. Names, passages and lists are cut more cleanly in the data than on the page.
 */
function printedOrEmbedded(field: ValueField, candidates: Candidate[], context: Context): Candidate[] {
  const isEmbedded = ({ locator }: Candidate) => EMBEDDED.has(locator);
  const stated = bestOf(candidates.filter(isEmbedded));
  const printed = candidates.filter((candidate) => candidate.spans.length > 0 && candidate.value !== null);
  const shown = bestOf(printed);
  if (!stated || !shown) return candidates;
  const differs = (candidate: Candidate) => !agree(candidate, stated, field, context);
  const isConfirmed = candidates.some((candidate) => isEmbedded(candidate) && agree(candidate, shown, field, context));
  const isBacked =
    !(isConfirmed && differs(shown)) &&
    printed.some((candidate) => candidate.score >= weights.backing && !differs(candidate));
  const isWording =
    takesAnyText(field) || field.list || field.is === 'Address' || field.is === 'Url' || field.is === 'Image';
  if (isBacked || isWording || shown.score < (field.values ? weights.plainState : weights.plainlyPrinted)) {
    const isRival = (candidate: Candidate) =>
      candidate.spans.length > 0 && candidate.value !== null && differs(candidate);
    return stated.score >= weights.firm ? lowered(candidates, isRival, weights.overruled) : candidates;
  }
  return lowered(
    candidates,
    (candidate) => isEmbedded(candidate) && !agree(candidate, shown, field, context),
    weights.overruled,
  );
}

function bestOf(candidates: Candidate[]): Candidate | undefined {
  return candidates.reduce<Candidate | undefined>(
    (best, next) => (best && best.score >= next.score ? best : next),
    undefined,
  );
}

function agree(a: Candidate, b: Candidate, field: ValueField, context: Context): boolean {
  const [mine, theirs] = [[a.value].flat(), [b.value].flat()];
  return (
    mine.length === theirs.length &&
    mine.every((item, index) => valueTypeOf(field, context).equal(item, theirs[index] ?? null))
  );
}

function lowered(candidates: Candidate[], test: (candidate: Candidate) => boolean, factor: number): Candidate[] {
  return candidates.map((candidate) =>
    test(candidate) ? { ...candidate, score: candidate.score * factor } : candidate,
  );
}
