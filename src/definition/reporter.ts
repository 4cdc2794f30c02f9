import { didYouMean } from '../support/suggest.js';

export type KeyPath = (string | number)[];

export interface Mistake {
  path: KeyPath;
  message: string;
  /** It concerns the key at the path, or the value there, or the character at this offset in that value's text. */
  on: 'key' | 'value' | number;
  /** It can fail only its own source or field, when that runs: the definition still loads, and `check` reports it. */
  mild: boolean;
}

/** Reports mistakes at one place in a definition. `at` gives the reporter for a key inside it. */
export class Reporter {
  constructor(
    readonly mistakes: Mistake[] = [],
    /** Names whose definitions were too broken to keep. A reference to one is not a second mistake. */
    readonly lost = new Set<string>(),
    readonly path: KeyPath = [],
  ) {}

  at(...keys: KeyPath): Reporter {
    return new Reporter(this.mistakes, this.lost, [...this.path, ...keys]);
  }

  report(message: string, on: Mistake['on'] = 'value', mild = false): undefined {
    this.mistakes.push({ path: this.path, message, on, mild });
    return undefined;
  }

  /** Reports a reference to a name that is not among the choices. */
  unknown(message: string, name: string, choices: Iterable<string>, on: Mistake['on'] = 'value'): undefined {
    return this.lost.has(name) ? undefined : this.report(message + hint(name, [...choices]), on);
  }
}

/** Past this many choices a list of them is no help. */
const MOST_LISTED = 8;

function hint(name: string, choices: string[]): string {
  const listed =
    choices.length > 0 && choices.length <= MOST_LISTED ? ` Use ${quotedChoices(choices.toSorted())}.` : '';
  return didYouMean(name, choices) || listed;
}

/** `"a", "b" or "c"` */
export function quotedChoices(words: readonly unknown[]): string {
  const quoted = words.map((word) => `"${word}"`);
  return quoted.length < 2 ? quoted.join('') : `${quoted.slice(0, -1).join(', ')} or ${quoted.at(-1)}`;
}
