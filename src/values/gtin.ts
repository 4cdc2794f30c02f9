import { defineValueType, foundAt, readAsText, scalarOf } from './define.js';
import { westernDigits } from './numerals.js';
import { allMatches } from './patterns.js';
import type { FoundValue } from './value-type.js';

/** Digits in groups, as under a bar code or in an ISBN. Not the 13 of "ISBN-13". */
const DIGITS =
  /(?<![\d.,+]|\d[-‐‑–])(?!(?<=(?:isbn|ean|gtin)[- ]?)(?:8|1[0234])\b)\d(?:[-‐‑– ]?\d){7,40}(?:[-‐‑– ]?x\b)?/gi;
const GROUP = /[\dx]+(?:[-‐‑–][\dx]+)*/gi;

export const gtin = defineValueType<string>({
  name: 'Gtin',
  description: 'An ISBN, EAN or UPC, as its 13 digits.',
  example: '9780306406157',
  distinctness: 0.8,
  find,
  from(data, context) {
    const scalar = scalarOf(data);
    // A number has lost its leading zeros.
    const isNumber = typeof scalar === 'number' && Number.isInteger(scalar) && scalar >= 1e7;
    const padded = isNumber
      ? (thirteenDigits(String(scalar)) ?? thirteenDigits(String(scalar).padStart(13, '0')))
      : undefined;
    return padded ?? readAsText(find, data, context);
  },
});

function find(printed: string): FoundValue<string>[] {
  if (printed.length < 8) return [];
  return allMatches(DIGITS, westernDigits(printed)).flatMap((match) => {
    const whole = codeAt(match);
    if (whole) return whole;
    // Spaces may part a code from its neighbours, and not its own groups.
    return allMatches(GROUP, match[0]).flatMap((group) => {
      group.index += match.index;
      return codeAt(group) ?? [];
    });
  });
}

function codeAt(match: RegExpExecArray): FoundValue<string> | undefined {
  const digits = match[0].replace(/[^\dx]/gi, '');
  const value = thirteenDigits(digits);
  // One telephone number or date in ten has a right check digit.
  return value === undefined ? undefined : foundAt(match, value, digits.length > 11 ? 1 : 0.5);
}

/** Undefined when the check digit is wrong, or the code is a carton's, which needs all 14 digits. */
function thirteenDigits(digits: string): string | undefined {
  if (digits.length === 10) {
    const sum = [...digits].reduce(
      (total, digit, at) => total + (10 - at) * (/x/i.test(digit) ? 10 : Number(digit)),
      0,
    );
    const body = `978${digits.slice(0, 9)}`;
    return sum > 0 && sum % 11 === 0 ? body + checkDigit(body) : undefined;
  }
  if (!/^(?:\d{8}|\d{12}|0?\d{13})$/.test(digits) || Number(digits) === 0) return undefined;
  const code = digits.padStart(14, '0').slice(1);
  return code.endsWith(checkDigit(code.slice(0, 12))) ? code : undefined;
}

function checkDigit(body: string): string {
  const sum = [...body].reduce((total, digit, at) => total + Number(digit) * (at % 2 ? 3 : 1), 0);
  return String((10 - (sum % 10)) % 10);
}
