// The unit after a figure, as a measure spells it or as Intl names it in the page's language.

import { memo } from '../support/memo.js';
import { languagesOf, UNSPACED, WORD_END } from './languages.js';
import { matchAt, Phrases } from './patterns.js';
import type { ValueContext } from './value-type.js';

/** One way to write a unit. */
export interface Spelling {
  /** Null for a sign that leaves the unit open, as `°` does. */
  unit: string | null;
  /** A pattern, matched whatever the case. */
  printed: string;
  /** A pattern for further names that only structured data uses, such as UN/CEFACT's codes. */
  coded?: string;
  /** Intl's name for the unit, which brings its names in the page's language. */
  intl?: string;
  /** Into `unit`, for a unit that records do not have. */
  convert?(value: number, context: ValueContext): number;
  /** Less than 1 where the spelling also means other things. */
  fit?: number;
}

export interface Unit {
  spelling: Spelling;
  end: number;
}

/** A unit does not go on as a square, a rate, a fraction (`3分の1`) or a longer name. */
const UNIT_END = String.raw`${WORD_END}(?![²³]|(?<=[mм])[23](?!\d)|/[a-z]{1,2}\b|(?<=[${UNSPACED}])[の之]\d|(?<=[米ル])[/每毎])`;
const LETTER = /\s?[^\s!-@]/y;
/** These counts bring out each plural form. */
const COUNTS = [1, 2, 5, 11, 1.5];

export function unitReader(spellings: Spelling[]) {
  const printed = new RegExp(
    `[\\s-]?(?:${spellings.map(({ printed }) => `(${printed})`).join('|')})${UNIT_END}`,
    'iuy',
  );
  const named = new RegExp(
    `^(?:\\w+:)?(?:${spellings.map(({ printed, coded }) => `(${printed}|${coded ?? printed})`).join('|')})$`,
    'iu',
  );
  const spellingOf = (match: RegExpExecArray | null) =>
    match ? spellings[match.slice(1).findIndex(Boolean)] : undefined;
  const inLanguage = memo(
    (language) =>
      new Phrases(spellings.flatMap((one) => namesOfUnit(one.intl, language).map((name) => [name, one] as const))),
  );

  function translated(text: string, index: number, locale: string): Unit | undefined {
    for (const language of languagesOf(text.slice(index, index + 3), locale)) {
      const found = inLanguage(language).at(text, index);
      if (found && !/[/²³每毎の之]/.test(text.charAt(found.end))) return { spelling: found.meaning, end: found.end };
    }
    return undefined;
  }

  return {
    after(text: string, index: number, locale: string): Unit | undefined {
      const match = matchAt(printed, text, index);
      const spelling = spellingOf(match);
      if (match && spelling) return { spelling, end: index + match[0].length };
      return matchAt(LETTER, text, index) ? translated(text, index, locale) : undefined;
    },
    named: (name: string) => spellingOf(named.exec(name.trim())),
  };
}

/** One Latin letter could be anything, and is left out. */
function namesOfUnit(unit: string | undefined, language: string): string[] {
  return (unit ? (['long', 'short'] as const) : [])
    .flatMap((unitDisplay) => namesAfterFigure(language, { style: 'unit', unit, unitDisplay }))
    .filter((name) => !/^[ -~]$/.test(name));
}

/** What a format prints after a figure, in lower case and without a last dot. */
export function namesAfterFigure(language: string, options: Intl.NumberFormatOptions): string[] {
  const format = new Intl.NumberFormat([language, 'en'], { ...options, numberingSystem: 'latn' });
  return COUNTS.flatMap((count) => /^\p{Cf}*[\d.,]+\s?(\D+?)[.॰]?\p{Cf}*$/u.exec(format.format(count))?.[1] ?? []).map(
    (name) => name.toLowerCase().replace(/\s/g, ' '),
  );
}
