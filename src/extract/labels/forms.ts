import { fieldsIn, oncePer, oncePerType, type PageContext } from '../../locate/context.js';
import { isPattern } from '../../locate/text/find-phrase.js';
import { dictionaryOf } from '../../locate/text/glossary.js';
import { splitName } from '../../locate/text/meaning.js';
import { FILLER, SORT_OF } from '../../locate/text/wording.js';
import { wordsOf } from './caption.js';

/** One way that a page may print a label. */
export interface LabelForm {
  text: string;
  /** As the type has it, in either number; less its filler; only its last word; another form of its word; from the glossary. */
  origin: 'written' | 'shortened' | 'lastWord' | 'kindred' | 'synonym' | 'translated';
  /** The place, among the field's labels, of the one that it comes from. */
  rank: number;
  /** It is believed only as a whole caption that is marked as one. */
  needsMark: boolean;
  /** The languages that have it, when it is a translation into Latin letters, which other languages share. */
  languages?: string[];
}

/** All that is known of a field's labels before any page is seen. */
interface Wording {
  forms: LabelForm[];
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

function harmlessWords(labels: readonly string[], { type }: PageContext): (word: string) => boolean {
  const known = new Set(wordsOf([splitName(type.name), ...labels].join(' ').toLowerCase()));
  return (word) => known.has(word.toLowerCase()) || FILLER.test(word);
}

/** The labels as written, and the other forms that a page may print for them where no other field could be meant. */
function formsOf(labels: readonly string[], context: PageContext): LabelForm[] {
  const written = labels.map((text, rank): LabelForm => ({ text, origin: 'written', rank, needsMark: false }));
  const plain = written.filter(({ text }) => !isPattern(text));
  const glossed = plain.flatMap((label) => glossedForms(label, context));
  const english = [
    ...written,
    ...glossed.filter(({ origin }) => origin === 'synonym'),
    ...plain.flatMap((label) => derivedForms(label, context)),
  ];
  const forms = new Map<string, LabelForm>();
  for (const form of [...english.flatMap((form) => [form, { ...form, text: inOtherNumber(form.text) }]), ...glossed]) {
    const known = forms.get(form.text.toLowerCase());
    if (!known) forms.set(form.text.toLowerCase(), form);
    else known.languages?.push(...(form.languages ?? []));
  }
  return [...forms.values()];
}

/** The plural of a singular, and the singular of a plural. A short word or a pattern stays as it is. */
export function inOtherNumber(label: string): string {
  if (!/\p{L}{4}$/u.test(label)) return label;
  if (/[^s]s$/.test(label)) return label.replace(/(?<=\p{L}{4})ies$/u, 'ys').slice(0, -1);
  return /[^aeiou]y$/.test(label) ? `${label.slice(0, -1)}ies` : `${label}s`;
}

/** The glossary's words for what a label means, but for those that the type gives to another field. */
function glossedForms({ text: label, rank }: LabelForm, context: PageContext): LabelForm[] {
  const dictionary = dictionaryOf(context);
  return dictionary.meaningsOfLabel(label).flatMap((id) =>
    dictionary.languages.flatMap((language) =>
      dictionary
        .wordsFor(id, language)
        .filter((text) => !writtenLabels(context).has(text.toLowerCase()) && !isPattern(text))
        .map((text): LabelForm => {
          if (language === 'en') return { text, origin: 'synonym', rank, needsMark: false };
          const languages = /\p{sc=Latin}/u.test(text) ? [language] : undefined;
          return { text, origin: 'translated', rank, needsMark: false, languages };
        }),
    ),
  );
}

const writtenLabels = oncePerType(
  (type) => new Set(fieldsIn(type.fields).flatMap(({ labels }) => labels.map((label) => label.toLowerCase()))),
);

function derivedForms({ text: label, rank }: LabelForm, context: PageContext): LabelForm[] {
  const words = wordsOf(label);
  const isOwn = (word: string) => word.length > 3 && (usersOf(context).get(word.toLowerCase())?.size ?? 0) <= 1;
  const telling = words.filter((word) => !FILLER.test(word));
  const [first = '', last = ''] = [words[0], words.at(-1)];
  const forms: LabelForm[] = [];
  if (telling.length > 0 && telling.length < words.length && telling.every(isOwn) && !SORT_OF.test(label))
    forms.push({ text: telling.join(' '), origin: 'shortened', rank, needsMark: true });
  if (words.length > 1 && !FILLER.test(last) && isOwn(last) && !SORT_OF.test(first))
    forms.push({ text: last, origin: 'lastWord', rank, needsMark: true });
  for (const text of kindred(words.join(' ')))
    if (isOwn(first) || text.endsWith(' date'))
      forms.push({ text, origin: 'kindred', rank, needsMark: !text.endsWith(' by') });
  return forms;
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
