import type { Election, Votes } from './ballot.js';
import { findCaptions, isLabelOf, wordsAfter, wordsBefore } from './captions.js';
import { nameMatch, wordsOfName } from './names.js';
import { isFormal, likeness } from './shape.js';
import { keyOf, type Range } from './sheet.js';
import { clues as weights } from './weights.js';

/** A text that some clues point at. */
export interface Nominee {
  text: string;
  /** Embedded data has none. */
  range?: Range;
  label?: Range;
  /** For this place. */
  votes: Votes;
}

/** What a nominee's own looks and neighbours say. `evidence` counts towards giving it at all; `looks` only ranks it. */
export interface Judgement {
  evidence: number;
  looks: number;
}

/** Makes the judge of an election's nominees, each of which is weighed against the rest. */
export function judgeOf(all: Nominee[], election: Election): (nominee: Nominee) => Judgement {
  const { clues, sheet, context } = election;
  const isLabelled = all.some(({ votes }) => votes.get('label') === weights.label);
  const named = namesVotes(all, election);
  const title = clues.titled ? keyOf(context.page.title) : '';
  return (nominee) => {
    const { range, text, votes } = nominee;
    const shape = byShape(text, election);
    if (!range) return { evidence: Math.min(shape.evidence, 0), looks: Math.min(shape.looks, 0) };
    const pieces = sheet.piecesIn(range);
    const evidence = [
      shape.evidence,
      named.get(nominee) ?? 0,
      keyOf(text).length > 2 && title.includes(keyOf(text)) ? weights.titled : 0,
      pieces.every(({ run }) => run.struck) ? weights.struck : 0,
      isCaption(nominee, range, election) ? weights.caption : 0,
      isLabelled && !votes.has('label') ? weights.labelElsewhere : 0,
      mislabelled(nominee, range, isLabelled, election),
    ];
    const aside = pieces[0]?.box.region === 'main' ? 0 : weights.aside;
    return { evidence: sum(evidence), looks: shape.looks + aside + Math.min(1, text.length / 100) * weights.longer };
  };
}

export const sum = (numbers: number[]): number => numbers.reduce((total, number) => total + number, 0);

/** A formal shape is evidence when it fits, or when it is far off. The shape of mere words never is. */
function byShape(text: string, { clues, field }: Election): Judgement {
  const shapes = [clues.shape ?? []].flat();
  if (shapes.length === 0) return { evidence: 0, looks: 0 };
  const like = likeness(text, shapes);
  const isTyped = field.is !== 'Text' || field.values !== undefined || field.match !== undefined;
  if (!shapes.every(isFormal)) return { evidence: 0, looks: (like - weights.fairShape) * weights.wordShape };
  const vote = Math.max((like - weights.fairShape) * weights.formalShape, isTyped ? 0 : weights.worstShape);
  return vote > 0 || like < weights.otherShape ? { evidence: vote, looks: 0 } : { evidence: 0, looks: vote };
}

/** Names that many nominees share, as the cells of one table do, say little of any. */
function namesVotes(all: Nominee[], { clues, sheet }: Election): Map<Nominee, number> {
  const words = wordsOfName(clues.named ?? '');
  const matches = all.map((nominee) => ({
    nominee,
    match: nominee.range ? nameMatch(sheet.nodeOf(nominee.range), words) : 0,
  }));
  return new Map(
    matches.map(({ nominee, match }) => {
      const asWell = matches.filter((other) => match > 0 && other.match >= match * 0.8);
      const places = new Set(asWell.map(({ nominee: { range } }) => range && sheet.lineAt(range.start).start));
      return [nominee, (match * weights.names) / Math.max(1, places.size) ** weights.repeatedName];
    }),
  );
}

/** A label with nothing beside it is followed by the next label, which is no value. */
function isCaption({ label, text, votes }: Nominee, range: Range, { sheet, clues }: Election): boolean {
  const isAddressed = votes.has('position') || votes.has('heading') || (votes.get('css') ?? 0) >= weights.unnamed;
  if (!isAddressed && text.length <= 40 && /^ ?[:：]/.test(sheet.text.slice(range.end, range.end + 2))) return true;
  const opening = votes.has('label') ? wordsAfter(range.start, sheet) : undefined;
  if (opening && clues.before !== undefined && keyOf(sheet.textOf(opening)) === keyOf(clues.before)) return true;
  const [ours, theirs] = [range, label].map((one) => one && sheet.pieceAt(one.start).box);
  const words = opening ?? range;
  const next = sheet.inkFrom(words.end);
  return (
    !clues.column &&
    theirs !== undefined &&
    ours !== theirs &&
    ours?.group.look === theirs.group.look &&
    next < sheet.text.length &&
    isLabelOf(words, next, sheet) &&
    !/\d/.test(sheet.textOf(words)) &&
    ours.rect.y > theirs.rect.y
  );
}

/** When a row is missing its neighbour moves into its place, but brings its own label along. */
function mislabelled({ votes }: Nominee, range: Range, isLabelled: boolean, { clues, sheet, field }: Election): number {
  if (votes.has('label') || votes.has('after') || clues.column || clues.shape === undefined) return 0;
  // Its label may be inside it.
  const opening = wordsAfter(range.start, sheet);
  const holdsLabel =
    opening &&
    opening.end < range.end &&
    isLabelOf(opening, sheet.inkFrom(opening.end), sheet) &&
    sheet.pieceAt(opening.start) !== sheet.pieceAt(range.end - 1);
  if (holdsLabel && !field.heading && !String(clues.shape).includes(':')) return weights.otherLabel;
  const words = wordsBefore(range.start, sheet);
  if (!words) return 0;
  const is = (wording = '') => findCaptions(wording, words, sheet).some(({ strength }) => strength === 1);
  if (is(clues.before)) return weights.neighboursLabel;
  if (!isLabelOf(words, range.start, sheet) || field.labels.some(is) || field.heading) return 0;
  // In the old place and before the old neighbour, with the old label gone, it is the label that was reworded.
  return votes.has('position') && votes.has('before') && !isLabelled ? 0 : weights.otherLabel;
}
