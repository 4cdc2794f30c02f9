import { once, oncePer, type PageContext } from '../../locate/context.js';
import { runAt, type Span, textOf } from '../../locate/text/span.js';
import { titleOf } from '../../locate/text/title.js';
import { MARKED_FILLER } from '../../locate/text/wording.js';
import { type Caption, captionsAround, isMarked, wordsOf } from './caption.js';
import { type LabelForm, wordingOf } from './forms.js';
import { type LabelMatch, matchesOf } from './matches.js';

/** One place where the page prints one of a field's labels. Its span is the whole caption: "Rel. Humidity" for "Humidity". */
export interface Label extends Caption {
  text: string;
  /** The label's own words. */
  words: Span;
  form: LabelForm;
  isForeign: boolean;
  /** How many words the caption adds that may make it name something else: "List price", "Company size". */
  addedBefore: number;
  addedAfter: number;
  inProse: boolean;
  /** It stands where a value does: "Course: Main course". */
  inValue: boolean;
}

/** Whether a caption is the label and no more, and stands apart as a caption does. */
export function isWholeLabel({ addedBefore, addedAfter, inProse, inValue, close, form }: Label): boolean {
  return addedBefore + addedAfter === 0 && !inProse && !inValue && close !== 'open' && form.origin !== 'lastWord';
}

/** Where the page prints any of these labels, in reading order, with every way to read the words around each. */
export const findLabels = oncePer((labels: readonly string[], context): Label[] => {
  const { isHarmless } = wordingOf(labels, context);
  return matchesOf(labels, context).flatMap((match) =>
    captionsAround(match.span).flatMap((caption) => labelOf(caption, match, isHarmless, context) ?? []),
  );
});

function labelOf(
  caption: Caption,
  { span: words, form, isForeign }: LabelMatch,
  isHarmless: (word: string) => boolean,
  context: PageContext,
): Label | undefined {
  const before = namesSubject(caption, context) ? [] : caption.before;
  const isAlone = before.length + caption.after.length === 0;
  if ((form.needsMark && !(isAlone && isMarked(caption))) || (isForeign && !isAlone)) return undefined;
  const adds = (word: string) => !isHarmless(word) && !(isMarked(caption) && MARKED_FILLER.test(word));
  return Object.assign(caption, {
    text: textOf(caption.span),
    words,
    form,
    isForeign,
    addedBefore: before.filter((word) => !isHarmless(word)).length,
    addedAfter: caption.after.filter(adds).length,
    inProse: isInProse(caption, before),
    inValue: isInValue(caption),
  });
}

/** A label may follow the name of what the page is about: "Gull Point by Ann Lee". */
function namesSubject({ before }: Caption, context: PageContext): boolean {
  const words = before.length > 1 ? before.join(' ') : '';
  return words.length > 3 && titleOpenings(context).some((opening) => opening.includes(words));
}

const titleOpenings = once((context) => titleOf(context).parts.map(([first = '']) => wordsOf(first).join(' ')));

function isInValue(caption: Caption): boolean {
  const { box, start, end } = caption.span;
  if (isMarked(caption)) return false;
  if (box.group.kind === 'definition' && box.text.length === end - start) return true;
  const followsColon = /[:：]\s*$/.test(box.text.slice(Math.max(0, start - 2), start));
  return caption.close === 'edge' && followsColon && !/\d/.test(box.text.slice(end, end + 12));
}

/** A sentence has many words before the label, or several small ones around it. */
function isInProse({ span, close }: Caption, before: string[]): boolean {
  if (before.length > (close === 'colon' ? 5 : 3)) return true;
  if (close === 'colon') return false;
  const { text } = span.box;
  return (
    /\p{Ll}+ \p{Ll}+ \p{Ll}+ $/u.test(text.slice(Math.max(0, span.start - 30), span.start)) ||
    /^,?(?: \p{Ll}+){4}/u.test(text.slice(span.end, Math.min(span.end + 50, runAt(span.box, span.end).end)))
  );
}
