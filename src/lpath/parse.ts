import { messageOf, UsageError } from '../support/errors.js';
import {
  type Axis,
  type ConditionTerm,
  type GateTerm,
  type Index,
  isTextName,
  type Path,
  type PathStep,
} from './syntax.js';

/** Bad LPath syntax. `position` counts characters from zero; the message counts them from one. */
export class PathSyntaxError extends UsageError {
  override name = 'PathSyntaxError';

  constructor(
    readonly problem: string,
    readonly position: number,
  ) {
    super(`${problem} at position ${position + 1} of the path.`, 'BAD_PATH');
  }
}

/**
 * Parses an LPath, or throws a `PathSyntaxError`.
 *
 * @example
 * parsePath('/TABLE(CAPTION/STR("Tides"))/TR[%DELTA%]/TD[1]/TEXT/STR()');
 */
export function parsePath(source: string): Path {
  return new Parser(source).whole();
}

/** A name of an element or an attribute, in HTML or XML. */
const NAME = /[\p{L}_][\p{L}\p{N}\p{M}_.:-]*/uy;
/** Far past what anyone writes, and far short of the call stack's end. */
const MOST_NESTING = 32;
const MOST_STEPS = 1000;

export function isName(text: string): boolean {
  NAME.lastIndex = 0;
  return NAME.exec(text)?.[0] === text;
}

class Parser {
  #at = 0;
  #nesting = 0;
  #steps = 0;
  #iterated = false;

  constructor(readonly source: string) {}

  whole(): Path {
    const path = this.#path();
    if (this.#skipSpaces() < this.source.length) this.#expected('"/" or the end');
    return path;
  }

  #path(): Path {
    if (++this.#nesting > MOST_NESTING) this.#fail(`Paths are nested more than ${MOST_NESTING} deep`);
    const absolute = this.#take('/');
    const steps: PathStep[] = [];
    do steps.push(this.#step(steps));
    while (this.#take('/'));
    this.#nesting -= 1;
    return { absolute, steps };
  }

  #step(before: PathStep[]): PathStep {
    if (++this.#steps > MOST_STEPS) this.#fail(`There are more than ${MOST_STEPS} steps`);
    if (this.#take('@')) return { kind: 'attribute', name: this.#name("an attribute's name") };
    if (this.#take('STR(')) {
      const contains = this.#sees(')') ? {} : { contains: this.#string() };
      this.#need(')');
      return { kind: 'string', ...contains, ...this.#index(before) };
    }
    if (this.#take('RE(')) return { kind: 'pattern', pattern: this.#pattern(), ...this.#index(before) };
    const gate = this.#take('(') ? this.#terms<GateTerm>((negated) => ({ negated, tag: this.#name('a tag') })) : [];
    const axis = this.#axis(gate.length > 0);
    const name = this.#take('*') ? '*' : this.#name('a tag, TEXT, STR() or another step');
    if (/^(str|re)$/i.test(name) && /^\(\s*[")]/.test(this.source.slice(this.#at))) {
      this.#fail(`Write ${name.toUpperCase()} in capitals and as a step of its own`, this.#at - name.length);
    }
    const condition = this.#take('(') ? this.#terms<ConditionTerm>((negated) => ({ negated, path: this.#path() })) : [];
    const rest = { axis, gate, condition, ...this.#index(before) };
    return isTextName(name) ? { kind: 'text', name, ...rest } : { kind: 'tag', name, ...rest };
  }

  #axis(gated: boolean): Axis {
    if (this.#take('i$')) return 'descendant';
    if (this.#take('$')) return 'following';
    if (gated) this.#expected('"$" or "i$" after a gate');
    return this.#take('^') ? 'ancestor' : 'child';
  }

  #terms<T>(term: (negated: boolean) => T): T[] {
    const terms: T[] = [];
    do terms.push(term(this.#take('!')));
    while (this.#take('|'));
    this.#need(')');
    return terms;
  }

  #index(before: PathStep[]): { index?: Index } {
    if (!this.#take('[')) return {};
    const index = this.#indexBody(before);
    this.#need(']');
    return { index };
  }

  #indexBody(before: PathStep[]): Index {
    const start = this.#skipSpaces();
    const digits = this.#match(/-?\d+/y);
    if (digits) {
      if (!Number.isSafeInteger(Number(digits))) this.#fail('The index is too large', start);
      return { kind: 'at', at: Number(digits) || 0 };
    }
    if (this.#take('?')) {
      if (before.some(asks)) this.#fail('A path may hold only one [?], and there is a second', start);
      return { kind: 'query' };
    }
    if (this.#take('%DELTA%') || this.#take('%ROW%')) {
      if (this.#iterated) this.#fail('A path may hold %DELTA% only once, and there is a second', start);
      if (this.#nesting > 1) this.#fail('%DELTA% cannot stand inside a condition or an index, as it does', start);
      this.#iterated = true;
      return { kind: 'each' };
    }
    if (/[\]%-]|^$/.test(this.source.charAt(start))) this.#expected('a number, "?", %DELTA% or a path');
    const path = this.#path();
    if (!path.steps.some(asks)) this.#fail('A path that serves as an index needs a [?], and there is none', start);
    return { kind: 'path', path };
  }

  #pattern(): string {
    const start = this.#skipSpaces();
    const pattern = this.#string();
    try {
      new RegExp(pattern, 'iu');
    } catch (error) {
      this.#fail(`The pattern is not valid (${messageOf(error).split(': ').at(-1)})`, start);
    }
    this.#need(')');
    return pattern;
  }

  #string(): string {
    if (!this.#sees('"')) this.#expected('a text in double quotes');
    const quoted = this.#match(/"(?:[^"]|"")*"(?!")/y) ?? this.#fail('A closing quote is missing for the text');
    return quoted.slice(1, -1).replaceAll('""', '"');
  }

  #name(what: string): string {
    return this.#match(NAME) ?? this.#expected(what);
  }

  #match(pattern: RegExp): string | undefined {
    pattern.lastIndex = this.#skipSpaces();
    const text = pattern.exec(this.source)?.[0];
    this.#at += text?.length ?? 0;
    return text;
  }

  #sees(token: string): boolean {
    return this.source.startsWith(token, this.#skipSpaces());
  }

  #take(token: string): boolean {
    const seen = this.#sees(token);
    if (seen) this.#at += token.length;
    return seen;
  }

  #need(token: string): void {
    if (!this.#take(token)) this.#expected(`"${token}"`);
  }

  #skipSpaces(): number {
    while (/\s/.test(this.source.charAt(this.#at))) this.#at += 1;
    return this.#at;
  }

  #expected(what: string): never {
    const found = this.source.codePointAt(this.#at);
    this.#fail(`Expected ${what} but found ${found === undefined ? 'the end' : `"${String.fromCodePoint(found)}"`}`);
  }

  #fail(problem: string, position = this.#at): never {
    throw new PathSyntaxError(problem, position);
  }
}

const asks = (step: PathStep) => step.index?.kind === 'query';
