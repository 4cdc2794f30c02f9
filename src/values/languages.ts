import { conventionsOf } from './conventions.js';

/** For a character class: the scripts that join words to figures with no space. */
export const UNSPACED = String.raw`\u0e01-\u0e3a\u0e40-\u0e4e\u3041-\u30ff\u3400-\u9fff\uac00-\ud7a3`;
/** The letters and marks of the other scripts. Ranges compile many times quicker than `\p{L}`, where case is ignored. */
const SPACED = String.raw`a-zA-Z\xc0-\xd6\xd8-\xf6\xf8-\u02af\u0300-\u0587\u05d0-\u05ea\u0620-\u065f\u066e-\u06d3\u0900-\u0963\u0971-\u0dff\u10a0-\u10ff\u1e00-\u1fff`;
/** The sources of patterns for the edges of a word, which the scripts with no spaces do not show. */
export const WORD_START = `(?:(?<![${SPACED}])|(?=[${UNSPACED}]))`;
export const WORD_END = `(?:(?![${SPACED}])|(?<=[${UNSPACED}]))`;

const OTHER_SCRIPT = /[\u0370-\u0e7f\u3041-\ud7a3]/;
const BY_SCRIPT: [RegExp, string[]][] = [
  [/[\u0370-\u03ff]/, ['el']],
  [/[\u0400-\u04ff]/, ['ru', 'uk']],
  [/[\u05d0-\u05ea]/, ['he']],
  [/[\u0620-\u06d3]/, ['ar', 'fa']],
  [/[\u0900-\u097f]/, ['hi']],
  [/[\u0980-\u09ff]/, ['bn']],
  [/[\u0e01-\u0e3a]/, ['th']],
  [/[\u3041-\u9fff]/, ['ja', 'zh', 'zh-Hant']],
  [/[\uac00-\ud7a3]/, ['ko']],
];

/**
 * The languages other than English that a text may be in: the page's own, or, where the page states none that is
 * written in the text's script, the commonest that are.
 */
export function languagesOf(text: string, locale: string): string[] {
  const { language, script } = conventionsOf(locale);
  if (script !== 'Latn') return language === 'zh' ? ['zh', 'zh-Hant'] : [language];
  const own = language === 'en' ? [] : [language === 'sr' ? 'sr-Latn' : language];
  if (!OTHER_SCRIPT.test(text)) return own;
  return [...own, ...BY_SCRIPT.flatMap(([letters, languages]) => (letters.test(text) ? languages : []))];
}
