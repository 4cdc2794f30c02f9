import type { ValueField } from '../definition/model.js';
import { fold, words } from '../values/fold.js';
import { type Candidate, lowered } from './candidate.js';
import { type Context, takesAnyText, valueTypeOf } from './context.js';
import { wantsProse } from './labels/read-words.js';
import { isOnOtherCard } from './other-cards.js';
import { runOnHeading } from './run-on-heading.js';
import { sideAmounts } from './side-amounts.js';
import { splitAmountAround } from './split-amounts.js';
import { describesSubject } from './standing.js';
import { titleOf } from './title.js';
import { reconciling as weights } from './weights/scorer.js';
import { otherCard } from './weights/subject.js';
import { NAMES_SITE } from './wording.js';

/** Lowers some of a field's candidates for what the others, or the words around them, show. */
type Rule = (field: ValueField, candidates: Candidate[], context: Context) => Candidate[];

const rules: Rule[] = [
  sideAmounts,
  onOtherCards,
  pieces,
  sectionOverLine,
  headingOrLabel,
  ownSite,
  runOnHeading,
  cardOverHeading,
  printedOrEmbedded,
];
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

/** A "Name" right under a heading that has none of its words is the subject's. Any other label is a part's, or a person's. */
function headingOrLabel(_: ValueField, candidates: Candidate[], { page }: Context): Candidate[] {
  const heading = candidates.find(({ locator, score }) => locator === 'heading' && score >= weights.firmHeading);
  if (!heading) return candidates;
  const [from, known] = [heading.spans[0]?.box.index ?? -1, new Set(words(heading.text))];
  const isOther = ({ locator, text }: Candidate) => locator === 'label' && fold(text) !== fold(heading.text);
  const namesSubject = ({ label, score }: Candidate) => {
    const to = label?.span?.box.index ?? -1;
    const isUnder =
      to > from &&
      to <= from + weights.underHeading &&
      page.boxes.slice(from + 1, to).every(({ level }) => level === 0);
    return isUnder && score >= weights.firm && /name|title/i.test(label?.text ?? '');
  };
  const isNamed = candidates.some(
    (other) =>
      isOther(other) && namesSubject(other) && !words(other.text).some((word) => word.length > 3 && known.has(word)),
  );
  return lowered(candidates, isNamed ? (other) => other === heading : isOther, weights.overruled);
}

/** A guide's own address is not the web site of what it describes. */
function ownSite({ is, labels }: ValueField, candidates: Candidate[], context: Context): Candidate[] {
  if (is !== 'Url' || !NAMES_SITE.test(labels[0] ?? '') || titleOf(context).isFrontPage) return candidates;
  const isOwn = ({ value, spans }: Candidate) =>
    spans.length === 0 && typeof value === 'string' && titleOf(context).isOwnAddress(value);
  return candidates.filter((candidate) => !isOwn(candidate));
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
  // Microdata takes in the whole of a heading, with the words that were added around its name.
  if (field.heading && shown.spans[0]?.box.text === stated.text && shown.text !== stated.text)
    return lowered(candidates, isEmbedded, weights.overruled);
  if (looksRight(shown, field) && !looksRight(stated, field)) return lowered(candidates, isEmbedded, weights.overruled);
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

/** Some sites embed only a list's key words, and print its items in full. */
function looksRight({ value }: Candidate, { looksLike }: ValueField): boolean {
  const pattern = looksLike && new RegExp(looksLike, 'iu');
  return Boolean(pattern && [value].flat().some((item) => pattern.test(String(item))));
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
