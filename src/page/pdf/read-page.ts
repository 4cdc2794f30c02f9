// One page of pdf.js, turned upright: its words with their looks and links, what was typed into its form, and its rules.
import type { getDocumentProxy } from 'unpdf';
import { append } from '../../support/lists.js';
import { follow } from './drawing.js';
import { type Matrix, pointAt } from './matrix.js';
import { ASCENT, commonestByWeight, overlapWidth, rulesWithin } from './measure.js';
import type { Fragment, PdfExtent, PdfRule, PrintedPage } from './printed-page.js';
import { pdfRulesOf } from './rules.js';
import type { Font, Word } from './words.js';

type PdfPage = Awaited<ReturnType<Awaited<ReturnType<typeof getDocumentProxy>>['getPage']>>;

interface Annotation {
  rect: [number, number, number, number];
  url?: string;
  fieldType?: string;
  fieldValue?: string | string[] | null;
  options?: { exportValue: string; displayValue: string }[];
  hidden?: boolean;
  password?: boolean;
  defaultAppearanceData?: { fontSize?: number };
}

type Area = PdfExtent & { top: number; bottom: number };

/** The `annotationMode` that leaves annotations out of a page's drawing. */
const NO_ANNOTATIONS = 0;
/** A scan's text layer leans a little, in degrees. */
const MOST_LEAN = 5;
/** More than a space between words, in type sizes. */
const WIDE_GAP = 0.42;
const RIGHT_TO_LEFT = /[\p{sc=Hebrew}\p{sc=Arabic}](?<!\p{N})/u;
/** TeX prints an accent by itself, before its letter. */
const ACCENTS: Record<string, string> = {
  '´': '\u0301',
  '¨': '\u0308',
  ˆ: '\u0302',
  '˜': '\u0303',
  ˇ: '\u030c',
  '¸': '\u0327',
};

/** `names` are those of pdf.js's operators. */
export async function readPrintedPage(page: PdfPage, names: Map<number, string>): Promise<PrintedPage> {
  const drawing = await page.getOperatorList({ annotationMode: NO_ANNOTATIONS });
  const annotations: Annotation[] = await page.getAnnotations();
  const fonts = await fontsOf(drawing, names, page);
  const { words, strokes } = follow(drawing, names, (id) => fonts.get(id) ?? {});
  page.cleanup();

  const rotation = commonestByWeight(
    words,
    (word) => (Math.round(angleOf(word) / 90) * 90) % 360,
    ({ glyphs }) => glyphs.length,
  );
  const { transform, width, height } = page.getViewport({ scale: 1 / page.userUnit, rotation });
  const upright = transform as Matrix;
  const isUpright = (word: Word) => Math.abs(((angleOf(word) - rotation + 540) % 360) - 180) <= MOST_LEAN;
  const rules = pdfRulesOf(strokes, upright);
  const pitches = fixedPitchesOf(words);
  const links = annotations.flatMap(({ url, rect }) => (url ? { url, ...areaOf(rect, upright) } : []));
  const printed = words.filter(isUpright).flatMap((word, order): Fragment | [] => {
    const { size, bold, spaced } = word;
    const [[left, y], [right]] = [pointAt(upright, ...word.from), pointAt(upright, ...word.to)];
    if (!(right >= 0 && left <= width && y >= 0 && y <= height + size && size > 0.5)) return [];
    // A typewriter's single space is as wide as the gap between two columns of other type.
    const wideGap = size * Math.max(WIDE_GAP, (pitches.get(word.font) ?? 0) * 1.5);
    const link = links.find(
      (area) =>
        area.top < y - size / 3 &&
        area.bottom > y - size / 3 &&
        overlapWidth(area, { left, right }) > (right - left) / 2,
    );
    const text = textOf(word);
    return text
      ? {
          text,
          left,
          right,
          y,
          size,
          order,
          bold,
          spaced,
          wideGap,
          link: link?.url,
          struck: isStruck(left, right, y, size, rules.across),
        }
      : [];
  });
  return {
    height,
    fragments: [...printed, ...annotations.flatMap((annotation) => typedInto(annotation, upright))],
    turned: turnedTextsOf(words.filter((word) => !isUpright(word))),
    lostFont: [...fonts.values()].some(({ name }) => name === undefined),
    ...rules,
  };
}

async function fontsOf(
  { fnArray, argsArray }: Awaited<ReturnType<PdfPage['getOperatorList']>>,
  names: Map<number, string>,
  { commonObjs }: PdfPage,
) {
  const ids = new Set<string>(
    fnArray.flatMap((operator, at) => (names.get(operator) === 'dependency' ? argsArray[at] : [])),
  );
  const fonts = new Map<string, Font>();
  for (const id of ids) {
    if (!/^g_d\d+_f/.test(id)) continue;
    // Some are still being loaded. One that is broken comes as its error's text.
    const font: Font | string = await new Promise((resolve) => commonObjs.get(id, resolve));
    const { name, bold, vertical, isType3Font, fontMatrix } = typeof font === 'object' ? font : ({} as Font);
    fonts.set(id, { name, bold, vertical, isType3Font, fontMatrix });
  }
  return fonts;
}

/** Anticlockwise, in degrees from 0 to 360. */
const angleOf = ({ along: [x, y] }: Word): number => ((Math.atan2(y, x) * 180) / Math.PI + 360) % 360;

/** Glyphs are printed from left to right in every script, and figures are read so in every script. */
function textOf({ glyphs }: Word): string {
  const printed = glyphs.join('');
  if (!RIGHT_TO_LEFT.test(printed)) return tidy(printed);
  const read = glyphs.toReversed().join('');
  return tidy(read.replace(/[\p{N}a-z]+(?:[.,:/-][\p{N}a-z]+)*/giu, (run) => [...run].reverse().join('')));
}

/** Ligatures become their letters. A hyphen that is printed is a real one, however it is coded. */
const tidy = (text: string): string =>
  /^[!-~]*$/.test(text)
    ? text
    : text
        .replace(
          /([´¨ˆ˜ˇ¸])([aeiouyncszıAEIOUYNCSZ])/g,
          (_, accent, letter) => letter.replace('ı', 'i') + ACCENTS[accent],
        )
        .replaceAll('\u00ad', '-')
        .replace(/[\ufb00-\ufdff\ufe70-\ufefc\u2f00-\u2fdf]/g, (sign) => sign.normalize('NFKC'))
        .replace(/\s+/g, ' ')
        .replace(/\p{Cc}/gu, '\ufffd')
        .normalize()
        .trim();

/** For each font whose letters are all as wide, that width in type sizes. */
function fixedPitchesOf(words: Word[]): Map<Font, number> {
  const pitches = new Map<Font, number[]>();
  for (const { font, glyphs, from, to, size } of words)
    if (/[a-z]/i.test(glyphs[0] ?? ''))
      append(pitches, font, Math.hypot(to[0] - from[0], to[1] - from[1]) / size / glyphs.length);
  const fixed = new Map<Font, number>();
  for (const [font, [pitch = 0, ...others]] of pitches) {
    const isFixed = others.length > 1 && others.every((other) => Math.abs(other - pitch) < 0.02);
    if (isFixed || /mono|courier/i.test(font.name ?? '')) fixed.set(font, pitch);
  }
  return fixed;
}

function turnedTextsOf(words: Word[]): string[] {
  const texts: string[][] = [];
  for (const [at, word] of words.entries()) {
    const [x, y] = words[at - 1]?.to ?? [Number.NaN, Number.NaN];
    if (!(Math.hypot(word.from[0] - x, word.from[1] - y) < word.size)) texts.push([]);
    texts.at(-1)?.push(textOf(word));
  }
  return texts.map((text) => text.join(' '));
}

function areaOf([x1, y1, x2, y2]: Annotation['rect'], upright: Matrix): Area {
  const [[xa, ya], [xb, yb]] = [pointAt(upright, x1, y1), pointAt(upright, x2, y2)];
  return { left: Math.min(xa, xb), right: Math.max(xa, xb), top: Math.min(ya, yb), bottom: Math.max(ya, yb) };
}

/** A line runs through it, and ends within a few words: a table's rule or a shaded area goes on. */
const isStruck = (left: number, right: number, y: number, size: number, across: PdfRule[]): boolean =>
  rulesWithin(across, y - size * 0.45, y - size * 0.15).some(
    ({ from, to }) => from < left + 1 && to > right - 1 && to - from < right - left + size * 4,
  );

/** What was typed or chosen in a field of a form, a line at a time. */
function typedInto(field: Annotation, upright: Matrix): Fragment[] {
  const { fieldType, fieldValue, options = [], hidden, password, rect } = field;
  if ((fieldType !== 'Tx' && fieldType !== 'Ch') || hidden || password) return [];
  const shown = (value: string) => options.find(({ exportValue }) => exportValue === value)?.displayValue ?? value;
  const texts = [fieldValue ?? []].flat().flatMap((value) => shown(String(value)).split(/[\r\n]+/));
  const { left, right, top, bottom } = areaOf(rect, upright);
  const size = Math.max(4, Math.min(field.defaultAppearanceData?.fontSize || 10, 12, bottom - top));
  const first = Math.max(top, texts.length > 1 ? top : (top + bottom - size) / 2) + size * ASCENT;
  return texts
    .map(tidy)
    .filter(Boolean)
    .map((text, at) => {
      const end = Math.min(right, left + 2 + (text.length * size) / 2);
      return {
        text,
        left: left + 2,
        right: end,
        y: first + at * size * 1.2,
        size,
        order: Number.NaN,
        bold: false,
        spaced: true,
        wideGap: size / 2,
      };
    });
}
