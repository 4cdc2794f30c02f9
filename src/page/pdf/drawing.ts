// Follows a page's drawing operators. pdf.js's own text content joins close columns into one string, and has no rules.
import { type Matrix, times } from './matrix.js';
import { PdfRules } from './rules.js';
import { type Font, type Glyph, type GraphicsState, PdfWords } from './words.js';

export interface Drawing {
  fnArray: number[];
  argsArray: unknown[][];
}

const IDENTITY: Matrix = [1, 0, 0, 1, 0, 0];
/** The operators that set one number of the graphics state. */
const SETTERS: Record<string, keyof GraphicsState> = {
  setCharSpacing: 'charSpacing',
  setWordSpacing: 'wordSpacing',
  setHScale: 'stretch',
  setLeading: 'leading',
  setTextRise: 'rise',
  setTextRenderingMode: 'mode',
};

/** The words and the rules that are drawn, in the page's own coordinates. `names` are those of pdf.js's operators. */
export function follow({ fnArray, argsArray }: Drawing, names: Map<number, string>, fontOf: (id: string) => Font) {
  const [words, rules] = [new PdfWords(), new PdfRules()];
  const saved: GraphicsState[] = [];
  let graphics: GraphicsState = {
    matrix: IDENTITY,
    colour: '#000000',
    font: {},
    size: 0,
    charSpacing: 0,
    wordSpacing: 0,
    stretch: 100,
    leading: 0,
    rise: 0,
    mode: 0,
  };
  /** Where the line of text began, and where its next glyph goes. */
  let [line, text] = [IDENTITY, IDENTITY];
  const startLine = (matrix: Matrix) => {
    [line, text] = [matrix, matrix];
  };
  const setFont = ([id, size]: unknown[]) => Object.assign(graphics, { font: fontOf(String(id)), size });

  for (const [at, operator] of fnArray.entries()) {
    const name = names.get(operator) ?? '';
    const args = argsArray[at] ?? [];
    const [x = 0, y = 0] = args as number[];
    switch (name) {
      case 'save':
        saved.push({ ...graphics });
        break;
      case 'paintFormXObjectBegin':
        saved.push({ ...graphics });
        if (args[0]) graphics.matrix = times(graphics.matrix, args[0] as Matrix);
        break;
      case 'restore':
      case 'paintFormXObjectEnd':
        graphics = saved.pop() ?? graphics;
        break;
      case 'transform':
        graphics.matrix = times(graphics.matrix, args as Matrix);
        break;
      case 'setFillRGBColor':
        graphics.colour = String(args[0]);
        break;
      case 'constructPath':
        rules.addPath(names.get(x) ?? '', (args[1] as [ArrayLike<number> | null])[0] ?? [], graphics);
        break;
      case 'setFont':
        setFont(args);
        break;
      case 'setGState':
        for (const [key, value] of args[0] as [string, unknown[]][]) if (key === 'Font') setFont(value);
        break;
      case 'beginText':
        startLine(IDENTITY);
        break;
      case 'setTextMatrix':
        startLine(Array.from(args[0] as Matrix) as Matrix);
        break;
      case 'setLeadingMoveText':
      case 'moveText':
        if (name !== 'moveText') graphics.leading = -y;
        startLine(times(line, [1, 0, 0, 1, x, y]));
        break;
      case 'nextLine':
        startLine(times(line, [1, 0, 0, 1, 0, -graphics.leading]));
        break;
      case 'showText':
        text = words.show(args[0] as (Glyph | number)[], text, graphics);
        break;
      default:
        if (SETTERS[name]) Object.assign(graphics, { [SETTERS[name]]: x });
    }
  }
  return { words: words.all(), strokes: rules.strokes };
}
