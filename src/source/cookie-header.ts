import type { TextTemplate } from '../definition/model.js';
import { parseText, splitParts, type TextPart } from '../definition/text-template.js';
import { type Scope, textOf } from './scope.js';

/**
 * Fills in a `cookie` header, in which a value stays part of one cookie. Only a `{{ }}` that stands for whole cookies,
 * as in `{{ saved }}; lang=en`, may bring several, and so may a secret, which is the operator's own.
 */
export async function fillCookies(template: TextTemplate, scope: Scope): Promise<string> {
  const cookies: string[] = [];
  for (const parts of splitParts(parseText(template), ';')) {
    const standsAlone = parts.filter((part) => typeof part !== 'string' || part.trim()).length === 1;
    let cookie = '';
    for (const part of parts) cookie += await fill(part, standsAlone, scope);
    cookies.push(cookie);
  }
  return cookies.join(';');
}

async function fill(part: TextPart, standsAlone: boolean, scope: Scope): Promise<string> {
  if (typeof part === 'string') return part;
  const { expression } = part;
  const value = textOf((await scope.evaluate(expression)) ?? (await scope.skipFor(`{{ ${expression} }}`)));
  if (/^secrets\.\w+$/.test(expression)) return value;
  if (!standsAlone) return escaped(value);
  // The expression may build its cookies around an argument: `"lang=" & lang`.
  const used = Object.values(scope.evaluationOf(expression).scope).flat();
  return used
    .filter((text) => typeof text === 'string')
    .reduce((built, text) => built.replaceAll(`=${text}`, () => `=${escaped(text)}`), value);
}

/** Some servers also take a comma or a space before `name=` as the start of a cookie. */
const escaped = (value: string): string => value.replace(value.includes('=') ? /[;,\s]/g : /;/g, encodeURIComponent);
