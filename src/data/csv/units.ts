import { builtInValueTypes } from '../../values/index.js';
import { isFigure, isNoValue } from './figures.js';

/** Units that no value type knows, and `Intl` does not name: signs of the SI and of trade, and words for pieces. */
const SIGNS =
  /^(?:[kMGTmµ]?(?:Wh?|V|Ah?|Hz|J|N|Nm|B|bps|Ω)|[KMGT]iB|k?cal|[kcm]?m[²³23]|(?:sq|cu)\.? ?\p{L}{1,2}|hp|rpm|dB|ppm|px|dpi|t|[%‰°])$/u;
const PIECES = new Set(
  `x pc pcs piece pieces ea each unit units item items count pack packs box boxes pair pairs pt pts points st stk stck
  stück stuks styck kpl ks db szt buc kom adet pz pezzi pce pces pièce pièces unité unités u un ud uds und unid unidad
  unidades pza pzas шт штук ед бр τεμ 個 点 本 枚 台 个 件 개`.split(/\s+/),
);
const LANGUAGES = 'en cs da de es fr it ja ko nb nl pl pt ru sv tr zh'.split(' ');
const LONGEST_UNIT = 24;
const CONTEXT = { locale: 'en-US', now: new Date(0) };
const WITH_UNITS = builtInValueTypes.filter(
  ({ name, output }) => output.kind === 'measure' || name === 'Money' || name === 'Percent',
);

/** Whether a text is a unit or a currency, or one per another: `kg`, `EUR`, `Stück`, `€/m²`. */
export function isUnit(text: string): boolean {
  if (text.length > LONGEST_UNIT) return false;
  const parts = text.split(/\s*\/\s*|\s+per\s+/);
  return isPlainUnit(text) || (parts.length === 2 && parts.every(isPlainUnit));
}

function isPlainUnit(written: string): boolean {
  const text = written.replace(/\.$/, '');
  if (SIGNS.test(text) || PIECES.has(text.toLowerCase())) return true;
  if (text === '' || /^[\d\s.,:-]/.test(text)) return false;
  const printed = `2 ${text}`;
  const isWhole = ({ start, end }: { start: number; end: number }) => start === 0 && end === printed.length;
  return WITH_UNITS.some((type) => type.find(printed, CONTEXT).some(isWhole)) || unitNames().has(text.toLowerCase());
}

let names: Set<string> | undefined;

function unitNames(): Set<string> {
  names ??= new Set(
    LANGUAGES.flatMap((language) =>
      Intl.supportedValuesOf('unit').flatMap((unit) =>
        (['short', 'long'] as const).flatMap((unitDisplay) => {
          const format = new Intl.NumberFormat(language, { style: 'unit', unit, unitDisplay });
          return [1, 2, 5].map((count) =>
            format
              .format(count)
              .replace(/^\d\s*|\.$/g, '')
              .toLowerCase(),
          );
        }),
      ),
    ),
  );
  return names;
}

const NAME_AND_UNIT = /^(.+?)\s?(?:[([（](?:in )?(.+)[)\]）]|(?:,| in) (\S+)| (\p{Sc}|[A-Z]{3}))$/u;
const LONGEST_NAME = 100;

function split(header: string): [name: string, unit?: string] {
  const [, name = '', ...forms] = (header.length <= LONGEST_NAME && NAME_AND_UNIT.exec(header)) || [];
  const unit = forms.find(Boolean);
  return unit && isUnit(unit) ? [name, unit] : [header];
}

/** The unit in a column's name: `Weight (kg)`, `Price in EUR`. */
export const unitIn = (header: string): string | undefined => split(header)[1];

export const withoutUnit = (header: string): string => split(header)[0];

const IN_BRACKETS = /^[([（](.*)[)\]）]$/;
const UNITS_CAPTION =
  /^(?:units?|uom|einheit(?:en)?|unités?|unidad(?:es)?|unità|eenheid|enhet|jednostka|ед\.? ?изм\.?|единицы|単位|单位|단위)[:：]?$/i;

/** A cell of a row of units, without its brackets. */
export const bareUnit = (cell: string): string =>
  isNoValue(cell) ? '' : cell.replace(IN_BRACKETS, '$1').replace(/^in /, '');

/** Whether a row gives the units of the columns of `figures`, where a record would give numbers. */
export function isUnitsRow(row: string[], figures: number[]): boolean {
  const said = figures.map((column) => row[column] ?? '').filter((cell) => !isNoValue(cell));
  if (said.length === 0 || said.some(isFigure)) return false;
  const others = row.filter((cell, column) => !figures.includes(column) && !isNoValue(cell));
  const known = said.filter((cell) => isUnit(bareUnit(cell))).length;
  if (known * 2 > said.length) return true;
  // With units that are not known here, it must name no thing either.
  const namesNothing = others.every((cell) => UNITS_CAPTION.test(cell) || IN_BRACKETS.test(cell));
  const isMarked = known > 0 || row.some((cell) => UNITS_CAPTION.test(cell) || IN_BRACKETS.test(cell));
  return namesNothing && (isMarked || (isNoValue(row[0] ?? '') && !figures.includes(0)));
}
