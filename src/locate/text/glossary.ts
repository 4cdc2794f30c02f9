import { createRequire } from 'node:module';
import type { Glossary, Meaning, MeaningKind } from '../../definition/model.js';
import { own } from '../../definition/record.js';
import { fold } from '../../support/fold.js';
import { append } from '../../support/lists.js';
import { lazy } from '../../support/memo.js';
import { conventionsOf } from '../../values/conventions.js';
import { once, oncePer, oncePerType, type PageContext } from '../context.js';

/** The shipped glossary with a user's additions, indexed one language at a time. */
export class Dictionary {
  readonly languages: string[];
  readonly #indexes = new Map<string, Map<string, string[]>>();
  #furniture: Map<string, string[]> | undefined;

  constructor(private readonly glossaries: Glossary[]) {
    this.languages = [...new Set(glossaries.flatMap(({ words }) => Object.keys(words)))];
  }

  meaning(id: string): Meaning {
    const all = this.glossaries.flatMap(({ meanings }) => own(meanings, id) ?? []);
    return {
      kind: all.findLast(({ kind }) => kind)?.kind,
      properties: all.flatMap(({ properties = [] }) => properties),
      names: all.flatMap(({ names = [] }) => names),
    };
  }

  kindOf(id: string): MeaningKind | undefined {
    return this.glossaries.reduce<MeaningKind | undefined>(
      (kind, { meanings }) => own(meanings, id)?.kind ?? kind,
      undefined,
    );
  }

  wordsFor(id: string, language: string): string[] {
    return this.glossaries.flatMap(({ words }) => own(own(words, language) ?? {}, id) ?? []);
  }

  /** What a field's name or label means: the meaning that it is the first word of, or else every one that has it. */
  meaningsOfLabel(label: string): string[] {
    const key = keyOf(label);
    const index = this.indexOf('en');
    const all = index.get(key) ?? index.get(key.replace(/s$/, '')) ?? index.get(`${key}s`) ?? [];
    const first = all.filter((id) => keyOf(this.wordsFor(id, 'en')[0] ?? '') === key);
    return first.length > 0 ? first : all;
  }

  /** A language's meanings by the keys of their words. */
  indexOf(language: string): Map<string, string[]> {
    let index = this.#indexes.get(language);
    if (!index) {
      index = new Map();
      for (const { words } of this.glossaries)
        for (const [id, texts] of Object.entries(own(words, language) ?? {}))
          for (const text of texts) append(index, keyOf(text), id);
      this.#indexes.set(language, index);
    }
    return index;
  }

  /** The languages in which a text is a word of any site's menus and buttons. */
  languagesOfFurniture(text: string): string[] {
    if (!this.#furniture) {
      this.#furniture = new Map();
      for (const { words } of this.glossaries)
        for (const [language, entries] of Object.entries(words))
          for (const [id, texts] of Object.entries(entries))
            if (this.kindOf(id) === 'furniture')
              for (const word of texts) append(this.#furniture, word.toLowerCase(), language);
    }
    return this.#furniture.get(text.toLowerCase()) ?? [];
  }
}

const keyOf = (text: string) => fold(text).replaceAll(' ', '');

export const shippedGlossary = lazy((): Glossary => createRequire(import.meta.url)('#glossary'));

const shippedDictionary = lazy(() => new Dictionary([shippedGlossary()]));

export const dictionaryOf = oncePerType(
  (type): Dictionary => (type.glossary ? new Dictionary([shippedGlossary(), type.glossary]) : shippedDictionary()),
);

/** In characters: no caption is longer. */
const LONGEST_CAPTION = 40;
/** So many short lines are looked up to tell a page's language, and so many must be of one. */
const LINES_SAMPLED = 300;
const TELLING_LINES = 2;
const SAME_LANGUAGE: Record<string, string> = { nb: 'no', nn: 'no', iw: 'he', bs: 'hr', sr: 'hr' };

/** The code under which the glossary keeps a language's words. */
export const glossaryLanguage = (code: string): string => SAME_LANGUAGE[code] ?? code;

/** English, the language that the page states, and the one that its menus and buttons are in. */
export const pageLanguagesOf = once((context): string[] => {
  const stated = conventionsOf(context.valueContext.locale).language;
  const dictionary = dictionaryOf(context);
  const lines = context.page.boxes.filter(({ text }) => text.length <= LONGEST_CAPTION / 2).slice(0, LINES_SAMPLED);
  const counts = new Map<string, number>();
  for (const text of new Set(lines.map((line) => line.text))) {
    const languages = dictionary.languagesOfFurniture(text);
    if (!languages.includes('en'))
      for (const language of languages) counts.set(language, (counts.get(language) ?? 0) + 1);
  }
  const [seen = 'en', count = 0] = [...counts].sort((a, b) => b[1] - a[1])[0] ?? [];
  return [...new Set(['en', glossaryLanguage(stated), count >= TELLING_LINES ? seen : 'en'])];
});

const NOTHING: string[] = [];

/** What some words on the page mean as a whole caption. */
export function meaningsOfText(text: string, context: PageContext): string[] {
  return text.length > LONGEST_CAPTION || text === '' ? NOTHING : lookUp(text, context);
}

const lookUp = oncePer((text: string, context): string[] => {
  const key = keyOf(text);
  return pageLanguagesOf(context).flatMap((language) => dictionaryOf(context).indexOf(language).get(key) ?? NOTHING);
});
