import { type Context, fieldsIn, oncePer, oncePerType } from '../context.js';
import { caption as weights } from '../weights/labels.js';
import { FILLER, SORT_OF } from '../wording.js';
import { splitName, wordsOf } from './caption.js';
import { isPattern } from './find-phrase.js';

/** One way that a page may print a label. */
export interface Form {
  text: string;
  weight: number;
  /** It is believed only as a whole caption that is marked as one. */
  needsMark: boolean;
  /** The type has it in these words, but perhaps in the other number. */
  isWritten?: boolean;
}

/** All that is known of a field's labels before any page is seen. */
interface Wording {
  forms: Form[];
  /** Whether a caption may add this word and mean the same: the type's name, or a word of another of the labels. */
  isHarmless(word: string): boolean;
}

export const wordingOf = oncePer((labels: readonly string[], context): Wording => {
  const [known, key] = [wordings(context), labels.join('\n')];
  const wording = known.get(key) ?? { forms: formsOf(labels, context), isHarmless: harmlessWords(labels, context) };
  known.set(key, wording);
  return wording;
});

const wordings = oncePerType(() => new Map<string, Wording>());

function harmlessWords(labels: readonly string[], { type }: Context): (word: string) => boolean {
  const known = new Set(wordsOf([splitName(type.name), ...labels].join(' ').toLowerCase()));
  return (word) => known.has(word.toLowerCase()) || FILLER.test(word);
}

/** The labels as written, and the other forms that a page may print for them where no other field could be meant. */
function formsOf(labels: readonly string[], context: Context): Form[] {
  const written = labels.map((text, rank) => {
    return {
      text,
      weight: Math.max(weights.lastLabel, 1 - rank * weights.laterLabel),
      needsMark: false,
      isWritten: true,
    };
  });
  const derived = labels.filter((label) => !isPattern(label)).flatMap((label) => derivedForms(wordsOf(label), context));
  const given = [...written, ...derived];
  const forms = new Map<string, Form>();
  for (const form of [...given, ...given.map((form) => ({ ...form, text: inOtherNumber(form.text) }))]) {
    const { text, weight, needsMark, isWritten = false }: Form = form;
    if (!forms.has(text.toLowerCase())) forms.set(text.toLowerCase(), { text, weight, needsMark, isWritten });
  }
  return [...forms.values()];
}

/** The plural of a singular, and the singular of a plural. A short word or a pattern stays as it is. */
function inOtherNumber(label: string): string {
  if (!/\p{L}{4}$/u.test(label)) return label;
  if (/[^s]s$/.test(label)) return label.replace(/(?<=\p{L}{4})ies$/u, 'ys').slice(0, -1);
  return /[^aeiou]y$/.test(label) ? `${label.slice(0, -1)}ies` : `${label}s`;
}

function derivedForms(words: string[], context: Context): Form[] {
  const isOwn = (word: string) => word.length > 3 && (usersOf(context).get(word.toLowerCase())?.size ?? 0) <= 1;
  const telling = words.filter((word) => !FILLER.test(word));
  const [first = '', last = ''] = [words[0], words.at(-1)];
  const forms: Form[] = [];
  if (telling.length > 0 && telling.length < words.length && telling.every(isOwn) && !SORT_OF.test(words.join(' '))) {
    forms.push({ text: telling.join(' '), weight: weights.withoutFiller, needsMark: true });
  }
  if (words.length > 1 && !FILLER.test(last) && isOwn(last) && !SORT_OF.test(first))
    forms.push({ text: last, weight: weights.lastWord, needsMark: true });
  const others = kindred(words.join(' ')).filter((text) => isOwn(first) || text.endsWith(' date'));
  return [...forms, ...others.map((text) => ({ text, weight: weights.kindred, needsMark: !text.endsWith(' by') }))];
}

/** English captions of one meaning: "Director" and "Directed by"; "Posted" and "Posting date"; "Release date" and "Released". */
function kindred(label: string): string[] {
  const [, doer] = /^(\p{L}{4,})(?:er|or)s?$/u.exec(label) ?? [];
  const [, doneBy] = /^(\p{L}{4,})ed by$/u.exec(label) ?? [];
  const [, done] = /^(\p{L}{4,})ed$/u.exec(label) ?? [];
  const [, dated] = /^(\p{L}{4,}?)(?:e|ing)? date$/iu.exec(label) ?? [];
  if (doer) return [`${doer}ed by`];
  if (doneBy) return [`${doneBy}er`, `${doneBy}or`];
  if (done) return [`${done} date`, `${done}e date`, `${done}ing date`];
  return dated ? [`${dated}ed`, label.slice(0, -' date'.length)] : [];
}

/** For each word of any label, the names of the fields that use it. */
const usersOf = oncePerType((type) => {
  const users = new Map<string, Set<string>>();
  for (const { name, labels } of fieldsIn(type.fields)) {
    for (const word of wordsOf(labels.join(' ').toLowerCase()))
      users.set(word, (users.get(word) ?? new Set<string>()).add(name));
  }
  return users;
});
