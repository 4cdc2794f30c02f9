import type { Box, Run } from '../page/page.js';
import { compiledAlone } from '../support/compiled-alone.js';
import { fold } from '../values/fold.js';
import type { Span } from './candidate.js';
import { type Context, once } from './context.js';
import { wordsOf } from './labels/caption.js';
import { findPhrase } from './labels/find-phrase.js';
import { lettersIn } from './labels/word-index.js';
import { isBold, textOf } from './span.js';
import { nameIn } from './subject-name.js';
import { titleOf } from './title.js';
import { subject as weights } from './weights/subject.js';
import { KIND_OF_PAGE, NAME_HINT } from './wording.js';

/** What the page is about. It has no span when only the title names it. */
export interface Subject {
  text: string;
  span?: Span;
  /** From 0 to 1: how surely. */
  score: number;
}

/** The line that both stands out and agrees with the page's title and address; failing that, the title. */
export const subjectOf = once((context): Subject | undefined => {
  const agreement = agreementWithTitle(context);
  let [best, score]: [Box | undefined, number] = [undefined, 0];
  for (const box of likeliest(agreement, context)) {
    const own = scoreOf(box, agreement.get(box) ?? 0, context);
    if (own > score) [best, score] = [box, own];
  }
  const { parts, site } = titleOf(context);
  const title = parts.flat()[0] ?? site;
  if (title && score < weights.titleAlone) [best, score] = [openingLine(context), weights.titleAlone];
  if (!best) return title ? { text: title, span: undefined, score } : undefined;
  const span = nameIn(best, context);
  return { text: textOf(span), span, score };
});

/**
 * A title of one part that the page prints nowhere is likely the site's name, so it loses to a line in the largest type
 * with which the content opens. Any title loses to such a line that the address names.
 */
function openingLine(context: Context): Box | undefined {
  const { parts, site, addressHolds, isSiteName } = titleOf(context);
  const lines = context.page.boxes.filter(
    ({ region, role, folded }) => region === 'main' && role !== 'image' && !folded,
  );
  const sizeOf = ({ runs }: Box) => (runs[0] as Run).size;
  const line = lines
    .slice(0, weights.openingLines)
    .find((box) => lines.every((other) => other === box || sizeOf(other) < sizeOf(box)));
  if (
    !line ||
    lines.length < 2 ||
    line.text.length > weights.longest ||
    KIND_OF_PAGE.test(line.text) ||
    isSiteName(line.text)
  )
    return undefined;
  return addressHolds(line.text) || (parts[0]?.length === 1 && !site) ? line : undefined;
}

/** The few lines that are worth a closer look, in reading order. */
function likeliest(agreement: Map<Box, number>, context: Context): Box[] {
  const rough: { box: Box; score: number }[] = [];
  for (const box of context.page.boxes) {
    const agrees = agreement.get(box) ?? 0;
    const standsOut = box.level > 0 || (box.runs[0] as Run).size >= weights.largeText;
    if (box.text.length > weights.longest || !(standsOut || agrees > weights.leastAgreement)) continue;
    rough.push({ box, score: (agrees + prominence(box, context)) * weights.region[box.region] });
  }
  return rough
    .sort((a, b) => b.score - a.score)
    .slice(0, weights.mostLines)
    .map(({ box }) => box)
    .sort((a, b) => a.index - b.index);
}

function scoreOf(box: Box, agreement: number, context: Context): number {
  if (!/\p{L}|^\d+$/u.test(box.text)) return 0;
  const { parts, isSiteName, addressHolds } = titleOf(context);
  const isSite = isSiteName(box.text);
  const agrees = isSite
    ? 1
    : Math.max(
        agreement,
        opensTitle(box, context) ? weights.opensTitle : addressHolds(box.text) ? weights.inAddress : 0,
      );
  const share = isSite || parts.flat().length > 0 ? weights.titleShare : weights.untitledShare;
  const place = weights.region[box.region] * (box.folded ? weights.folded : 1);
  return (share * agrees + (1 - share) * prominence(box, context)) * doubt(box, context) * place;
}

function opensTitle(box: Box, context: Context): boolean {
  if (box.level === 0 && (box.runs[0] as Run).size < weights.largeText) return false;
  const name = fold(textOf(nameIn(box, context)));
  return titleOf(context).parts.some(
    ([first = '']) => name.length * 4 >= first.length && `${fold(first)} `.startsWith(`${name} `),
  );
}

/** The site's name is the subject only where the page offers no other. */
function doubt(box: Box, context: Context): number {
  if (KIND_OF_PAGE.test(box.text)) return weights.generic;
  const { parts, isSiteName, isFrontPage } = titleOf(context);
  if (isFrontPage) return 1;
  const hasOwnHeading = topHeadings(context).some(
    (other) => other.region === 'main' && other.text !== box.text && !KIND_OF_PAGE.test(other.text),
  );
  const isBanner =
    box.region === 'header' || /^(?:https?:\/\/[^/]+)?\/?(?:index\.\w+)?$/.test(box.runs[0]?.link || '#');
  const isSite = isSiteName(box.text)
    ? hasOwnHeading || parts.flat().length > 0
    : isBanner && hasOwnHeading && parts[0]?.length === 1;
  return isSite ? weights.siteName : 1;
}

const topHeadings = once(({ page }) =>
  page.boxes.filter(({ level, group, index }) => level === 1 && index === group.start).slice(0, 20),
);

const prominence = compiledAlone((box: Box, context: Context): number => {
  const { boxes } = context.page;
  const run = box.runs.reduce((a, b) => (b.size > a.size ? b : a));
  if (box.role === 'image' || box.role === 'control') return 0;
  const byLook = run.size >= weights.largeText ? weights.large : isBold(run) ? weights.bold : weights.plain;
  const byName = [run.hints, box.group.hints].some((hints) => NAME_HINT.test(hints)) ? weights.named : 0;
  const byLevel =
    (weights.levels[box.level] ?? 0) * (box.level === 1 && topHeadings(context).length > 2 ? weights.oneOfMany : 1);
  const line =
    box.level > 0 && box.index > box.group.start && boxes[box.index - 1]?.role === 'heading' ? weights.laterLine : 1;
  return Math.max(byLook, byName, byLevel) * line * (run.link === undefined ? 1 : weights.link);
});

/** For each box that shares words with a title: 1 when it is the title's opening part, less as either has other words. */
function agreementWithTitle(context: Context): Map<Box, number> {
  const agreement = new Map<Box, number>();
  const { parts: titles, site } = titleOf(context);
  for (const parts of site ? [...titles, [site]] : titles) {
    const lengths = parts.map(lettersIn);
    for (const [box, shared] of sharedLetters(parts, context)) {
      const agrees = agreementOf(box, shared, lengths);
      if (agrees !== 0) agreement.set(box, Math.max(agreement.get(box) ?? 0, agrees));
    }
  }
  return agreement;
}

const agreementOf = compiledAlone((box: Box, shared: number[], lengths: number[]): number => {
  const precision = Math.min(1, shared.reduce((sum, letters) => sum + letters, 0) / lettersIn(box.text));
  if (precision <= weights.leastAgreement) return 0;
  const recalls = lengths.map(
    (length, index) => ((shared[index] ?? 0) / length) ** weights.recall * (index === 0 ? 1 : weights.laterPart),
  );
  return precision * Math.min(1, Math.max(...recalls));
});

/** How many letters of each of a title's parts each short box has, counting whole words once. */
const sharedLetters = compiledAlone((parts: string[], context: Context): Map<Box, number[]> => {
  const shared = new Map<Box, number[]>();
  const seen = new Set<string>();
  for (const [index, part] of parts.entries()) {
    for (const word of wordsOf(part.toLowerCase())) {
      if (seen.has(word) && index > 0) continue;
      seen.add(word);
      const length = lettersIn(word);
      let last: Box | undefined;
      for (const { box } of findPhrase(word, context)) {
        if (box === last || box.text.length > weights.longest) continue;
        const letters = shared.get(box) ?? new Array<number>(parts.length).fill(0);
        letters[index] = (letters[index] ?? 0) + length;
        shared.set(box, letters);
        last = box;
      }
    }
  }
  return shared;
});
