import { unescape as percentDecode } from 'node:querystring';
import type { Element } from 'domhandler';

/** What a control's script would do. It is read, and never run. */
export interface Effect {
  /** The form that it sends. */
  form?: Element;
  /** The values that it gives to the form's fields, by name. */
  values: Map<string, string>;
  action?: string;
  method?: string;
  /** The address that it goes to. */
  location?: string;
}

/** Longer code does more than send a form. */
export const LONGEST_CODE = 2000;

export const STRING = String.raw`'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"`;

export const unquoted = (literal: string): string =>
  literal
    .slice(1, -1)
    .replace(
      /\\(?:u([\da-f]{4})|x([\da-f]{2})|(.))/gi,
      (_, wide, narrow, plain) => plain ?? String.fromCharCode(Number.parseInt(wide ?? narrow, 16)),
    );

/** The code that a press runs: the `onclick`, and then a `javascript:` address. Empty when it does nothing. */
export function handlerOf({ attribs: { onclick = '', href = '' } }: Element): string {
  const linked = /^\s*javascript:(.*)/is.exec(href)?.[1] ?? '';
  const code = `${onclick.replace(/^\s*javascript:/i, '')};${percentDecode(linked)}`;
  return code.replace(/^(?:[\s;]|void[\s(]*0\)?|return\s+false\b.*)+/s, '');
}
