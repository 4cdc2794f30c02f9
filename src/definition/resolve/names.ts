import type { Reporter } from '../reporter.js';

/** Checks a name that will stand in GraphQL or in expressions. `what` is "a field", "a query" and the like. */
export function checkName(name: string, what: string, reporter: Reporter, on: 'key' | 'value' = 'key'): void {
  if (name.startsWith('_'))
    reporter.report(`"${name}" cannot name ${what}: names that start with "_" are reserved.`, on);
  else if (!/^[A-Za-z]\w*$/.test(name)) {
    const joined = name
      .normalize('NFD')
      .replace(/\p{M}/gu, '')
      .replace(/\W+(\w?)/g, (_, letter: string) => letter.toUpperCase());
    const hint = /^[A-Za-z]/.test(joined) ? ` Did you mean "${joined}"?` : '';
    reporter.report(`"${name}" cannot name ${what}: use a letter, then letters, digits or "_".${hint}`, on);
  }
}

/** `windSpeed` and `WIND_SPEED` give `wind speed`. */
export const wordsOfName = (name: string): string =>
  name
    .replace(/([a-z\d])([A-Z])|([A-Z])([A-Z][a-z])/g, '$1$3 $2$4')
    .replace(/([A-Za-z])(\d)/g, '$1 $2')
    .replace(/_+/g, ' ')
    .trim()
    .toLowerCase();

export const capitalised = (name: string): string => name.charAt(0).toUpperCase() + name.slice(1);
