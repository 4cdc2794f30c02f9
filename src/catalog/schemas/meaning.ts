// What a field's name, title and description say that it holds.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import type { Glossary, MeaningKind } from '../../definition/model.js';
import { own } from '../../definition/record.js';
import { wordsOfName } from '../../definition/resolve/names.js';
import type { WrittenField } from '../../definition/shapes/type.js';
import { Dictionary, shippedGlossary } from '../../locate/text/glossary.js';
import { fold } from '../../support/fold.js';
import { memo } from '../../support/memo.js';
import { PACKAGE_ROOT } from '../../support/package.js';

interface Hint {
  is?: string;
  string?: string;
  like?: string;
  stated?: boolean;
  also?: string[];
}

/** `schema/from/hints.yaml` describes each key. */
interface Hints {
  kinds: Record<string, Hint>;
  meanings: Record<string, Hint>;
  names: Record<string, string>;
  units: Record<string, Record<string, string[]>>;
}

export interface PropertyMeaning {
  /** Of the glossary. */
  id?: string;
  kind?: MeaningKind;
  /** The whole name has this meaning, and not only its last word. */
  isWhole: boolean;
  labels: string[];
  /** The value type that it suggests. */
  is?: string;
  /** The one that it suggests for a string. */
  string?: string;
  unit?: string;
  stated?: boolean;
  /** It is an end of a range, as `salary_max` is. */
  end?: 'lower' | 'upper';
  like?: WrittenField;
}

const parsedFile = memo((name): unknown => parse(readFileSync(join(PACKAGE_ROOT, 'schema', `${name}.yaml`), 'utf8')));

/** A file of the package's `schema/`, which is read when it is first needed. */
export const shippedFile = <T>(name: string): T => parsedFile(name) as T;

const hints = () => shippedFile<Hints>('from/hints');

/** `date-posted`, `datePosted` and `Date Posted` give `date posted`. */
export const wordsOfProperty = (name: string): string => wordsOfName(name.replace(/[^\p{L}\p{N}\p{M}]+/gu, '_'));

/** Words with which programmers say what sort of value a field is, and which a page leaves out of its label. */
const AROUND = [
  /^(?:is|has|how many|num|no of|number of|total|date|date of|main|primary|full|avg|average|current) (.+)/,
  /(.+) (?:at|on|date|time|datetime|name|names|count|list|text|value|amount|number|url|urls|link|str|cents|score|average|src|href|percent|pct|mpg|kcal)$/,
];
const SORTS: [RegExp, string][] = [
  [/\b(?:url|uri|link|href)s?$/, 'Url'],
  [/^(?:num|no of|number of) | count$/, 'Int'],
  [/^date | date$| on$/, 'Date'],
  [/\b(?:percent|percentage|pct)$/, 'Percent'],
  [/\bcents$/, 'Money'],
];
/** Where the phrase that a description starts with ends. */
const END_OF_PHRASE =
  /[.,;:(\n]| (?:in|for|as|that|which|if|when|e\.g|such|with|from|on|at|to|is|was|of (?:the|this|an?)) /i;
const LONGEST_LABEL = 4;
const QUOTED_LABEL = /\b(?:label\w*|called|under|beside|next to)(?: as)? ["“']([^"”']{2,40})["”']/gi;
const ENDS = 'min|minimum|low|lowest|from|max|maximum|high|highest|to';
const RANGE_END = new RegExp(`^(?:(${ENDS}) )?(.+?)(?: (${ENDS}))?$`);

export class Meanings {
  readonly #dictionary: Dictionary;
  #byProperty: Map<string, string> | undefined;

  constructor(private readonly glossary?: Glossary) {
    this.#dictionary = new Dictionary([shippedGlossary(), ...(glossary ? [glossary] : [])]);
  }

  /** `owner` is the name of the type or record that has the field, which its name may repeat: `book_title`. */
  of(name: string, owner: string, title = '', description = ''): PropertyMeaning {
    const words = wordsOfProperty(name);
    const named = unitIn(words, (unit) => `(?:^| )(?:in )?${unit}$`);
    const { core, end } = this.#inRange(named?.rest || words);
    const [titled, phrase] = [wordsOfProperty(title), phraseOf(description)];
    const said = [core, this.#withoutOwner(core, owner), titled].filter(Boolean);
    const shorter = said.flatMap((text) => AROUND.flatMap((pattern) => pattern.exec(text)?.[1] ?? []));
    const exact = this.#first(said) ?? this.#ofProperty(name) ?? this.#first(shorter) ?? this.#inOtherLanguage(core);
    const whole = exact ?? this.#first([phrase, this.#withoutOwner(phrase, owner)]);
    const id = whole?.id ?? this.#first([core, titled, phrase].map((text) => text.split(' ').at(-1) ?? ''))?.id;
    const kind = id === undefined ? undefined : this.#dictionary.kindOf(id);
    const hint = { ...own(hints().kinds, kind ?? ''), ...own(hints().meanings, id ?? '') };
    const unit = named?.rest ? named : unitIn(wordsOfProperty(description), (each) => `\\bin ${each}\\b`);
    const measured = unit && (!hint.is || unit.is === hint.is || unit === named) ? unit : undefined;
    const sort = SORTS.find(([pattern, is]) => pattern.test(core) && !(is === 'Url' && hint.is === 'Image'))?.[1];
    // A "response time" is no time of day.
    const is = measured?.is ?? sort ?? (hint.is === 'Moment' && !whole ? undefined : hint.is);
    // The link to an author is no author, and takes none of that meaning's hints.
    const { like, also = [], stated }: Hint = whole && (!sort || sort === hint.is) ? hint : {};
    const [file, field = ''] = like?.split('.') ?? [];
    const quoted = [...description.matchAll(QUOTED_LABEL)].map(([, text]) => text);
    return {
      id,
      kind,
      isWhole: whole !== undefined,
      labels: distinct([words, ...said, whole?.label, ...(exact ? [] : [...shorter, phrase]), ...quoted, ...also]),
      is,
      string: hint.string ?? is,
      unit: measured?.unit,
      stated,
      end,
      like: file ? shippedFile<{ fields: Record<string, WrittenField> }>(file).fields[field] : undefined,
    };
  }

  /** "salary max" is the upper end of a salary. */
  #inRange(words: string): { core: string; end?: PropertyMeaning['end'] } {
    const [, before, core = '', after] = RANGE_END.exec(words) ?? [];
    const end = before ?? after;
    if (!end || this.#dictionary.kindOf(this.#first([core])?.id ?? '') !== 'price') return { core: words };
    return { core, end: /^(?:max|high|to)/.test(end) ? 'upper' : 'lower' };
  }

  /** What schema.org calls a thing: "vacancy" gives JobPosting. */
  schemaOrgTypeOf(name: string): string | undefined {
    const meanings = this.#dictionary.meaningsOfLabel(wordsOfProperty(name)).map((id) => this.#dictionary.meaning(id));
    return meanings.find(({ kind }) => kind === 'thing')?.properties?.[0];
  }

  #first(labels: string[]): { id: string; label: string } | undefined {
    for (const text of labels.filter(Boolean)) {
      const label = own(hints().names, text) ?? text;
      const id = this.#dictionary.meaningsOfLabel(label).find((each) => this.#isOfField(each));
      if (id) return { id, label };
    }
    return undefined;
  }

  #isOfField(id: string): boolean {
    return !['thing', 'furniture'].includes(this.#dictionary.kindOf(id) ?? '');
  }

  #withoutOwner(words: string, owner: string): string {
    const [first = '', ...rest] = words.split(' ');
    const isThing = this.#dictionary.meaningsOfLabel(first).some((id) => this.#dictionary.kindOf(id) === 'thing');
    return isThing || wordsOfProperty(owner).split(' ').includes(first) ? rest.join(' ') : '';
  }

  /** A name may be schema.org's for a meaning, as `hiringOrganization` is. */
  #ofProperty(name: string) {
    const all = [shippedGlossary(), this.glossary].flatMap((glossary) => Object.entries(glossary?.meanings ?? {}));
    this.#byProperty ??= new Map(
      all
        .filter(([id]) => this.#isOfField(id))
        .flatMap(([id, { properties = [] }]) => properties.map((path, rank) => ({ id, path, rank })))
        .sort((a, b) => a.rank - b.rank)
        .reverse()
        .flatMap(({ id, path }) => {
          const last =
            path
              .replace(/\.name$/, '')
              .split('.')
              .at(-1) ?? '';
          return path.includes(':') || path.startsWith('dc') ? [] : [[wordsOfProperty(last), id] as const];
        }),
    );
    return this.#withHeadword(this.#byProperty.get(wordsOfProperty(name)));
  }

  #inOtherLanguage(words: string) {
    const key = fold(words).replaceAll(' ', '');
    // Short words of other languages are too often abbreviations of English ones.
    if (/^[a-z\d]{0,3}$/.test(key)) return undefined;
    const { languages } = this.#dictionary;
    const ids = languages.flatMap((language) => this.#dictionary.indexOf(language).get(key) ?? []);
    return this.#withHeadword(ids.find((id) => this.#isOfField(id)));
  }

  #withHeadword(id: string | undefined) {
    return id === undefined ? undefined : { id, label: this.#dictionary.wordsFor(id, 'en')[0] ?? id };
  }
}

/** "The name of the author, as printed" gives "author". */
function phraseOf(description: string): string {
  const text = description.slice(0, 200).replace(/^(?:the|an?|how many|(?:an? )?(?:list|array) of(?: the)?) /i, '');
  const [phrase = ''] = text.replace(/^(?:full )?names? of (?:the|this|an?) /i, '').split(END_OF_PHRASE);
  const words = wordsOfProperty(phrase.replace(/['’]s\b/g, ''));
  return words.split(' ').length <= LONGEST_LABEL ? words : '';
}

function unitIn(words: string, patternOf: (unit: string) => string) {
  const found = Object.entries(hints().units).flatMap(([is, units]) =>
    Object.entries(units).flatMap(([unit, spellings]) => {
      const rest = words.replace(new RegExp(patternOf(`(?:${spellings.join('|')})`)), '');
      return rest === words ? [] : { is, unit, rest };
    }),
  );
  // Of "square feet" and "feet", the longer.
  return found.sort((a, b) => a.rest.length - b.rest.length)[0];
}

const distinct = (labels: (string | undefined)[]): string[] => [
  ...new Map(labels.flatMap((label) => (label ? [[label.toLowerCase(), label] as const] : []))).values(),
];
