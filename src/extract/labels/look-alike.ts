// Labels that differ only by a sign: "C++" and "C#", "Change" and "Change %".
import { fieldsIn, oncePerType, type PageContext } from '../../locate/context.js';
import { isPattern } from '../../locate/text/find-phrase.js';
import type { Span } from '../../locate/text/span.js';

const SIGN = String.raw`[\p{Sc}+#%*°<>≤≥♯♭]`;
/** A dash is a sign only at the end of a word, as in "A-". */
const SIGNS = new RegExp(String.raw`${SIGN}|(?<=[\p{L}\d])[-−–](?![\p{L}\d])`, 'gu');
/** Those against the words, or just beside them. One that a figure follows is the value's. */
const BEFORE = new RegExp(String.raw`(?<!\d ?)${SIGN}+ ?$`, 'u');
const AFTER = new RegExp(String.raw`^(?:[+#]+|[-−–](?![\p{L}\d])|,? ?[(\[]?${SIGN}+(?! ?\d)[)\]]?)`, 'u');

const signsOf = (text: string) => (text.match(SIGNS) ?? []).join('').replace(/[−–]/g, '-');
const lettersOf = (text: string) => text.toLowerCase().replace(/[^\p{L}\d]/gu, '');

/** The letters of the labels that the type has with different signs. */
const alikeLabels = oncePerType((type) => {
  const signs = new Map<string, Set<string>>();
  for (const field of fieldsIn(type.fields))
    for (const label of field.labels.filter((text) => !isPattern(text)))
      signs.set(
        lettersOf(label),
        (signs.get(lettersOf(label)) ?? new Set<string>()).add(`${signsOf(label)}\n${field.name}`),
      );
  const differ = (uses: string[][]) => uses.some(([a, field]) => uses.some(([b, other]) => a !== b && field !== other));
  return new Set(
    [...signs].filter(([, uses]) => differ([...uses].map((use) => use.split('\n')))).map(([letters]) => letters),
  );
});

/**
 * Words are found whatever their punctuation. Where a sign is all that tells two labels apart, or is part of a name,
 * only the places with the label's own signs count, and they take those in.
 */
export function withOwnSigns(label: string, spans: Span[], context: PageContext): Span[] {
  if (spans.length === 0 || isPattern(label)) return spans;
  const alike = alikeLabels(context);
  if (!/^\p{L}{1,2}[-−+#]+$/u.test(label) && (alike.size === 0 || !alike.has(lettersOf(label)))) return spans;
  return spans.flatMap(({ box, start, end }) => {
    const before = BEFORE.exec(box.text.slice(Math.max(0, start - 6), start))?.[0].length ?? 0;
    const after = AFTER.exec(box.text.slice(end, end + 8))?.[0].length ?? 0;
    const span = { box, start: start - before, end: end + after };
    return signsOf(box.text.slice(span.start, span.end)) === signsOf(label) ? span : [];
  });
}
