import type { Span } from '../candidate.js';
import { type Context, fieldsIn, once } from '../context.js';
import { caption as weights } from '../weights.js';
import { FILLER } from '../wording.js';
import { wordsOf } from './caption.js';
import { findPhrase } from './find-phrase.js';

/** One way that a page may print a label. */
export interface Form {
  text: string;
  weight: number;
  /** It is believed only as a whole caption that is marked as one. */
  needsMark: boolean;
}

/** The labels as written, and the other forms that a page may print for them where no other field could be meant. */
export function formsOf(labels: readonly string[], context: Context): Form[] {
  const written = labels.map((text, rank) => {
    return { text, weight: Math.max(weights.lastLabel, 1 - rank * weights.laterLabel), needsMark: false };
  });
  const derived = labels
    .filter((label) => !label.startsWith('/'))
    .flatMap((label) => derivedForms(wordsOf(label), context));
  const forms = new Map<string, Form>();
  for (const form of [...written, ...derived]) {
    if (!forms.has(form.text.toLowerCase())) forms.set(form.text.toLowerCase(), form);
  }
  return [...forms.values()];
}

/** Where the page prints one label, in the singular or the plural. */
export function findLabel(label: string, context: Context): Span[] {
  if (!/\p{L}{4}$/u.test(label)) return findPhrase(label, context);
  const other = /[^s]s$/.test(label)
    ? label.slice(0, -1)
    : /[^aeiou]y$/.test(label)
      ? `${label.slice(0, -1)}ies`
      : `${label}s`;
  return [...findPhrase(label, context), ...findPhrase(other, context)];
}

function derivedForms(words: string[], context: Context): Form[] {
  const isOwn = (word: string) => word.length > 3 && (usersOf(context).get(word.toLowerCase())?.size ?? 0) <= 1;
  const telling = words.filter((word) => !FILLER.test(word));
  const [first = '', last = ''] = [words[0], words.at(-1)];
  const forms: Form[] = [];
  if (telling.length > 0 && telling.length < words.length && telling.every(isOwn)) {
    forms.push({ text: telling.join(' '), weight: weights.withoutFiller, needsMark: true });
  }
  if (words.length > 1 && !FILLER.test(last) && isOwn(last))
    forms.push({ text: last, weight: weights.lastWord, needsMark: true });
  if (!isOwn(first)) return forms;
  return [
    ...forms,
    ...kindred(words.join(' ')).map((text) => ({ text, weight: weights.kindred, needsMark: !text.endsWith(' by') })),
  ];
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
const usersOf = once(({ type }) => {
  const users = new Map<string, Set<string>>();
  for (const { name, labels } of fieldsIn(type.fields)) {
    for (const word of wordsOf(labels.join(' ').toLowerCase()))
      users.set(word, (users.get(word) ?? new Set<string>()).add(name));
  }
  return users;
});
