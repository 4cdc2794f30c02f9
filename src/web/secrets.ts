import { encodeText } from '../support/encode.js';
import { escapeRegExp } from '../support/regexp.js';

/** What stands in for a secret. Neither URLs, forms, HTML nor JSON escape any of its characters. */
export const maskFor = (name: string): string => `***${name}***`;
export const MASK = /\*\*\*(\w+)\*\*\*/g;

/** A shorter value is found only as a whole word, or it would be found everywhere. */
const SHORTEST_DISTINCT = 6;

/** The secret values of one run, recognised however they are escaped or encoded. */
export class Secrets {
  /** Longest first, so that a secret which holds another is masked whole. */
  readonly #known: { name: string; value: string; encoded: boolean; pattern: RegExp }[] = [];

  constructor(values: Record<string, string> = {}) {
    for (const [name, value] of Object.entries(values)) this.add(name, value);
  }

  get any(): boolean {
    return this.#known.length > 0;
  }

  add(name: string, value: string, encoded = false): void {
    const trimmed = value.trim().toWellFormed();
    if (!trimmed || this.#known.some((secret) => secret.value === trimmed)) return;
    this.#known.push({ name, value: trimmed, encoded, pattern: patternFor(trimmed) });
    this.#known.sort((a, b) => b.value.length - a.value.length);
  }

  /** Also recognises the secrets as a form in this encoding spells them. */
  addEncoding(encoding: string): void {
    for (const { name, value } of this.#known.filter(({ encoded }) => !encoded)) {
      this.add(name, encodeText(value, encoding).toString('latin1'), true);
    }
  }

  mask(text: string): string {
    // Masks are matched too, and left as they are, so that no secret is found inside one.
    return this.#known.reduce(
      (masked, { name, pattern }) => masked.replace(pattern, (found, mask) => (mask ? found : maskFor(name))),
      text,
    );
  }

  /** For a message that may quote a reply and cut it short, in the middle of a secret. */
  maskExcerpts(message: string): string {
    let masked = this.mask(message);
    for (const { name, value } of this.#known) {
      for (const form of new Set([value, encodeURIComponent(value)])) {
        for (let end = form.length - 1; end >= SHORTEST_DISTINCT; end--)
          masked = masked.replaceAll(form.slice(0, end), maskFor(name));
      }
    }
    return masked;
  }

  maskBytes(bytes: Uint8Array): Uint8Array {
    return this.any ? rewrite(bytes, (text) => this.mask(text)) : bytes;
  }

  /** Masks every string in plain data. */
  maskAll<T>(data: T): T {
    if (!this.any) return data;
    return JSON.parse(JSON.stringify(data), (_, value) => (typeof value === 'string' ? this.mask(value) : value));
  }

  appearIn(text: string): boolean {
    return this.mask(text) !== text;
  }

  /** Puts back the secrets that need no escaping anywhere: one may also be part of a link or a label. */
  restore(text: string): string {
    return text.replace(MASK, (mask, name) => {
      const value = this.#known.find((secret) => secret.name === name)?.value;
      return value && /^[\w.@-]+$/.test(value) ? value : mask;
    });
  }

  restoreBytes(bytes: Uint8Array): Uint8Array {
    return this.any ? rewrite(bytes, (text) => this.restore(text)) : bytes;
  }
}

/** Latin-1 maps bytes to characters one to one, so whatever is not rewritten stays as it was. */
const rewrite = (bytes: Uint8Array, change: (text: string) => string): Uint8Array =>
  Buffer.from(change(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength).toString('latin1')), 'latin1');

function patternFor(value: string): RegExp {
  const spelt = [...value].map((character) => `(?:${spellingsOf(character).join('|')})`).join('');
  const forms =
    value.length < SHORTEST_DISTINCT
      ? [`(?<=^|[^A-Za-z0-9]|%[0-9A-Fa-f]{2})${spelt}(?![A-Za-z0-9])`]
      : [
          spelt,
          escapeRegExp(value.toLowerCase()),
          anyCase(Buffer.from(value).toString('hex')),
          ...base64FormsOf(value),
        ];
  return new RegExp([`(\\*\\*\\*\\w+\\*\\*\\*)`, ...forms].join('|'), 'g');
}

const ENTITIES: Record<string, string> = { '&': 'amp', '<': 'lt', '>': 'gt', '"': 'quot', "'": 'apos' };

/** Patterns for one character: escaped for a URL (once or more), HTML or JSON, and plain in UTF-8 or Latin-1. */
function spellingsOf(character: string): string[] {
  const bytes = Buffer.from(character);
  const code = character.codePointAt(0) ?? 0;
  const hex = (number: number, width: number) => anyCase(number.toString(16).padStart(width, '0'));
  const percent = (byte: number) => `%(?:25)*${hex(byte, 2)}`;
  const spellings = [
    [...bytes].map(percent).join(''),
    percent(code),
    `&#0*${code};`,
    `&#[xX]0*${hex(code, 1)};`,
    character
      .split('')
      .map((unit) => `\\\\u${hex(unit.charCodeAt(0), 4)}`)
      .join(''),
    ...(character in ENTITIES ? [`&${ENTITIES[character]};`] : []),
    ...(character === ' ' ? ['\\+', '%2[Bb]'] : []),
    ...(character === '/' ? ['\\\\/'] : []),
    escapeRegExp(JSON.stringify(character).slice(1, -1)),
    escapeRegExp(bytes.toString('latin1')),
    escapeRegExp(character),
  ];
  return [...new Set(spellings)];
}

/** Inside longer base64, as in `user:password`, a value has three forms, by its offset; their edges depend on its neighbours. */
function base64FormsOf(value: string): string[] {
  const bytes = Buffer.from(value);
  return [0, 1, 2].map((offset) =>
    Buffer.concat([Buffer.alloc(offset), bytes])
      .toString('base64')
      .slice(Math.ceil((offset * 4) / 3), Math.floor(((offset + bytes.length) * 4) / 3))
      .replace(/[+/]/g, (sign) => (sign === '+' ? '(?:[+-]|%2[Bb])' : '(?:[/_]|%2[Ff]|\\\\/)')),
  );
}

const anyCase = (hex: string): string => hex.replace(/[a-f]/g, (digit) => `[${digit}${digit.toUpperCase()}]`);
