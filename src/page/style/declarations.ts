import {
  APART,
  BOLD,
  type Declared,
  type Display,
  equalColumns,
  FAR,
  type FontSize,
  PLAIN_SIZE,
  VIEWPORT_WIDTH,
} from './style.js';

/** The declarations of one rule or `style` attribute that matter here. */
export interface Declarations {
  normal: Declared;
  important: Declared | undefined;
}

const DISPLAYS = new Map<string, Display>(
  Object.entries({
    none: 'none',
    inline: 'inline',
    'inline-block': 'inline-block',
    'inline-flex': 'inline-flex',
    'inline-grid': 'inline-flex',
    'inline-table': 'table',
    block: 'block',
    'list-item': 'block',
    'flow-root': 'block',
    'table-caption': 'block',
    flex: 'flex',
    grid: 'grid',
    table: 'table',
    'table-row': 'table-row',
    'table-cell': 'table-cell',
    'table-row-group': 'contents',
    'table-header-group': 'contents',
    'table-footer-group': 'contents',
    contents: 'contents',
  } as const),
);

const NAMED_SIZES = new Map(
  Object.entries({
    'xx-small': '9px',
    'x-small': '10px',
    small: '13px',
    medium: '16px',
    large: '18px',
    'x-large': '24px',
    'xx-large': '32px',
    smaller: '0.83em',
    larger: '1.2em',
  }),
);
const PIXELS_IN = new Map(
  Object.entries({ '': 1, px: 1, pt: 4 / 3, em: 16, rem: 16, ch: 8, vw: VIEWPORT_WIDTH / 100 }),
);
const LENGTH = /^(-?\d*\.?\d+)([a-z%]*)/;

/** A narrower margin or padding does not part two words. */
const LEAST_GAP = 2;
const MOST_COLUMNS = 64;
/** For a grid that fits as many columns as it can, when their width is not known. */
const USUAL_COLUMN_WIDTH = 300;

const POSITIONED: Declared = { ...APART, positioned: true };

const gapBefore = (value: string): Declared => ({ gapBefore: isGap(value) });
const gapAfter = (value: string): Declared => ({ gapAfter: isGap(value) });
const clippedIf = (isClipped: boolean): Declared | undefined => (isClipped ? { clipped: true } : undefined);
const decoration = (value: string): Declared => ({ struck: value.includes('line-through') });

const PROPERTIES = new Map<string, (value: string) => Declared | undefined>(
  Object.entries({
    display: (value: string) => only('display', DISPLAYS.get(value)),
    visibility: (value: string) => (value === 'inherit' ? undefined : { invisible: value !== 'visible' }),
    font: fontOf,
    'font-size': (value: string) => only('size', sizeOf(value)),
    'font-weight': (value: string) => only('weight', weightOf(value)),
    'text-decoration': decoration,
    'text-decoration-line': decoration,
    'vertical-align': (value: string) => ({
      raised: value === 'super' || value === 'text-top' || pixelsOf(value) > LEAST_GAP,
    }),
    'white-space': (value: string): Declared => ({
      keeps: value === 'pre' ? 'columns' : /^(?:pre-|break-spaces)/.test(value) ? 'lines' : 'nothing',
    }),
    float: (value: string) => ({ floats: value !== 'none' }),
    clear: (value: string) => ({ clears: value !== 'none' }),
    position: (value: string) => (value === 'absolute' || value === 'fixed' ? POSITIONED : undefined),
    left: (value: string) => (value === 'auto' ? { left: undefined } : only('left', offsetOf(value))),
    top: (value: string) => only('top', offsetOf(value)),
    right: (value: string) => (Math.abs(pixelsOf(value)) >= FAR * 5 ? { left: -FAR } : undefined),
    'text-indent': (value: string) => clippedIf(pixelsOf(value) <= -FAR),
    transform: (value: string) => clippedIf(/scale\(0\)|translate[xy]?\(-\d{4}/.test(value)),
    clip: (value: string) => clippedIf(/^rect\((?:[01](?:px)?[ ,]*){4}\)/.test(value)),
    'clip-path': (value: string) => clippedIf(/^(?:inset\((?:50|100)%|circle\(0)\)/.test(value)),
    order: (value: string) => ({ order: Number(value) || 0 }),
    'flex-direction': directionOf,
    'flex-wrap': (value: string) => ({ wraps: value !== 'nowrap' }),
    'flex-flow': (value: string) => ({ ...directionOf(value), wraps: /\bwrap/.test(value) }),
    'flex-basis': (value: string) => only('width', widthOf(value) || undefined),
    flex: (value: string) => only('width', widthOf(/[\d.]+(?:%|px|r?em)/.exec(value)?.[0] ?? '') || undefined),
    'grid-template-columns': (value: string) => ({ columns: columnsOf(value) }),
    'grid-auto-flow': (value: string): Declared | undefined =>
      value.includes('column') ? { display: 'flex' } : undefined,
    'grid-column': (value: string) => ({ span: spanOf(value) }),
    width: (value: string) => ({ width: widthOf(value) }),
    margin: gapsOf,
    padding: gapsOf,
    'margin-inline': (value: string) => (isGap(value) ? APART : undefined),
    'padding-inline': (value: string) => (isGap(value) ? APART : undefined),
    'margin-left': (value: string) => clippedIf(pixelsOf(value) <= -FAR * 5) ?? gapBefore(value),
    'margin-inline-start': gapBefore,
    'padding-left': gapBefore,
    'margin-right': gapAfter,
    'margin-inline-end': gapAfter,
    'padding-right': gapAfter,
  }),
);

/** A value longer than this is an image or a formula. */
const DECLARATION = new RegExp(`(?:^|[;\\s/])(${[...PROPERTIES.keys()].join('|')})\\s*:([^;!]{1,200})`, 'g');

/** Reads `a: b; c: d`. Undefined when nothing in it matters here. */
export function parseDeclarations(source: string): Declarations | undefined {
  const text = source.toLowerCase();
  let declarations: Declarations | undefined;
  DECLARATION.lastIndex = 0;
  for (let match = DECLARATION.exec(text); match; match = DECLARATION.exec(text)) {
    const declared = readProperty(match[1] ?? '', match[2]?.trim() ?? '');
    if (!declared) continue;
    declarations ??= { normal: {}, important: undefined };
    if (text[DECLARATION.lastIndex] !== '!') Object.assign(declarations.normal, declared);
    else declarations.important = { ...declarations.important, ...declared };
  }
  return declarations;
}

function readProperty(name: string, value: string): Declared | undefined {
  const declared = PROPERTIES.get(name)?.(value);
  // Margins and padding share a flag, so that neither may take away the gap that the other gives.
  if (declared?.gapBefore === false || declared?.gapAfter === false) return undefined;
  return declared;
}

/** A width as `Style.width` holds it. */
export function widthOf(value: string): number {
  const percent = /^(?:calc\()?([\d.]+)%/.exec(value);
  if (percent) return Math.min(1, Number(percent[1]) / 100 || 0);
  const pixels = pixelsOf(value);
  return pixels > 1 ? pixels : 0;
}

export function pixelsOf(value: string): number {
  const [, amount, unit = ''] = LENGTH.exec(value) ?? [];
  return Number(amount ?? 0) * (PIXELS_IN.get(unit) ?? 0);
}

function only<K extends keyof Declared>(key: K, value: Declared[K]): Declared | undefined {
  return value === undefined ? undefined : { [key]: value };
}

function sizeOf(value: string): FontSize | undefined {
  const length = NAMED_SIZES.get(value) ?? value;
  const [, amount, unit] = LENGTH.exec(length) ?? [];
  // A size of zero only closes the gaps between inline blocks, which then set their own.
  if (!(Number(amount) > 0)) return undefined;
  if (unit === 'em' || unit === 'rem') return { value: Number(amount), unit };
  if (unit === '%') return { value: Number(amount) / 100, unit: 'em' };
  return { value: pixelsOf(length) || PLAIN_SIZE, unit: 'px' };
}

function weightOf(value: string): number | undefined {
  if (value.startsWith('bold')) return BOLD;
  return value === 'normal' || value === 'lighter' ? 400 : Number(value) || undefined;
}

function directionOf(value: string): Declared {
  return { stacks: value.includes('column'), reversed: /(?:row|column)-reverse/.test(value) };
}

function offsetOf(value: string): number | undefined {
  return /^[\d.]+(?:p[xt])?$/.test(value) || pixelsOf(value) <= -FAR ? pixelsOf(value) : undefined;
}

function fontOf(value: string): Declared | undefined {
  const size = sizeOf(/[\d.]+(?:px|pt|r?em|%)/.exec(value)?.[0] ?? '');
  return size && { size, weight: weightOf(/\b(?:bold|[1-9]00(?= ))/.exec(value)?.[0] ?? 'normal') };
}

const isGap = (value: string): boolean => pixelsOf(value) >= LEAST_GAP || /^(?:auto|var|calc)/.test(value);

function gapsOf(value: string): Declared | undefined {
  const [top = '', right = top, , left = right] = value.split(/\s+/);
  if (isGap(left)) return isGap(right) ? APART : { gapBefore: true };
  return isGap(right) ? { gapAfter: true } : undefined;
}

function columnsOf(value: string): number[] {
  const tracks = value
    .replace(/\[[^\]]*\]/g, ' ')
    .replace(/(?:minmax|fit-content|calc|min|max|var)\(([^(),]*)[^()]*\)/g, (_, least) => `${pixelsOf(least)}px`)
    .replace(/repeat\(([^,]*),([^()]*)\)/g, (_, count: string, track: string) => {
      const times = Number(count) || Math.floor(VIEWPORT_WIDTH / (pixelsOf(track.trim()) || USUAL_COLUMN_WIDTH));
      return ` ${track} `.repeat(Math.max(1, Math.min(MOST_COLUMNS, times)));
    })
    .trim()
    .split(/\s+/)
    .slice(0, MOST_COLUMNS);
  const parts = tracks.map((track) => (/^[\d.]+(?:fr|%)$/.test(track) ? Number.parseFloat(track) : Number.NaN));
  const total = parts.reduce((sum, part) => sum + part);
  return total > 0 ? parts.map((part) => part / total) : equalColumns(tracks.length);
}

function spanOf(value: string): number {
  const span = /span\s+(\d+)/.exec(value)?.[1];
  if (span) return Math.max(1, Number(span));
  const [from = 0, to = 0] = value.split('/').map(Number);
  return to < 0 ? MOST_COLUMNS : Math.max(1, to - from || 1);
}
