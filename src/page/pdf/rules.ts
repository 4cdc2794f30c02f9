// The straight lines in a page's drawing, which tell where a table's rows and cells end.
import { type Matrix, type Point, pointAt } from './matrix.js';
import type { PdfRule } from './printed-page.js';
import type { GraphicsState } from './words.js';

/** A straight line. One that is only the edge of a shaded area parts rows, and not the words in a line. */
export interface Stroke {
  from: Point;
  to: Point;
  isEdge: boolean;
}

/** In points. An area that is no thicker than this is a line, and lines this close are one. */
const THIN = 2.5;
/** A page with more is a chart or a map, and the rest of its lines are passed over. */
const MOST_STROKES = 20_000;
/** More points than a rounded box has make a picture. */
const MOST_CORNERS = 12;
/** How many numbers follow each step of a path: move, line, two kinds of curve, and close. */
const STEP_LENGTHS = [2, 2, 6, 4, 0];
const [MOVE, LINE, CLOSE] = [0, 1, 4];

export class PdfRules {
  readonly strokes: Stroke[] = [];
  #shaded: { left: number; right: number; low: number; high: number; colour: string }[] = [];

  /** `paint` is the name of the operator that ends the path. */
  addPath(paint: string, steps: ArrayLike<number>, { matrix, colour }: GraphicsState): void {
    const isStroked = /stroke/i.test(paint);
    if (this.strokes.length > MOST_STROKES || !(isStroked || (/fill/i.test(paint) && colour !== '#ffffff'))) return;
    for (const { points, edges } of shapesOf(steps, matrix)) {
      if (isStroked) for (const [from, to] of edges) this.strokes.push({ from, to, isEdge: false });
      else if (edges.length >= 3 && points.length <= MOST_CORNERS) this.#addArea(points, colour);
    }
  }

  #addArea(points: Point[], colour: string): void {
    const [xs, ys] = [points.map(([x]) => x), points.map(([, y]) => y)];
    const [left, right, low, high] = [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)];
    const [x, y] = [(left + right) / 2, (low + high) / 2];
    const add = (from: Point, to: Point, isEdge = true) => void this.strokes.push({ from, to, isEdge });
    if (high - low <= THIN) add([left, y], [right, y], false);
    if (right - left <= THIN) add([x, low], [x, high], false);
    if (high - low <= THIN || right - left <= THIN) return;
    // Word processors shade a cell, and then each of its lines again.
    const isAgain = this.#shaded.some(
      (area) =>
        area.colour === colour && Math.min(left - area.left, area.right - right, low - area.low, area.high - high) > -1,
    );
    if (isAgain) return;
    this.#shaded = [...this.#shaded.slice(-30), { left, right, low, high, colour }];
    for (const level of [low, high]) add([left, level], [right, level]);
    for (const side of [left, right]) add([side, low], [side, high]);
  }
}

/** The rules that run across and down a page that is turned upright. */
export function pdfRulesOf(strokes: Stroke[], upright: Matrix): { across: PdfRule[]; down: PdfRule[] } {
  const [across, down]: [PdfRule[], PdfRule[]] = [[], []];
  for (const { from, to, isEdge } of strokes) {
    const [[x1, y1], [x2, y2]] = [pointAt(upright, ...from), pointAt(upright, ...to)];
    const [width, height] = [Math.abs(x2 - x1), Math.abs(y2 - y1)];
    if (height < 1 && width > height) across.push({ at: y1, from: Math.min(x1, x2), to: Math.max(x1, x2) });
    else if (width < 1 && !isEdge) down.push({ at: x1, from: Math.min(y1, y2), to: Math.max(y1, y2) });
  }
  return { across: joined(across), down: joined(down) };
}

/** The separate outlines of a path, with their straight edges. */
function shapesOf(steps: ArrayLike<number>, matrix: Matrix): { points: Point[]; edges: [Point, Point][] }[] {
  const shapes: ReturnType<typeof shapesOf> = [];
  for (let at = 0; at < steps.length; ) {
    const step = steps[at] as number;
    at += 1 + (STEP_LENGTHS[step] ?? 0);
    if (step === MOVE) shapes.push({ points: [], edges: [] });
    const { points = [], edges = [] } = shapes.at(-1) ?? {};
    const from = points.at(-1);
    const to = step === CLOSE ? points[0] : pointAt(matrix, steps[at - 2] as number, steps[at - 1] as number);
    if (from && to && (step === LINE || step === CLOSE)) edges.push([from, to]);
    if (to) points.push(to);
  }
  return shapes;
}

/** A table's rule is often drawn one cell, or one dot, at a time. */
function joined(rules: PdfRule[]): PdfRule[] {
  const level = ({ at }: PdfRule) => Math.round(at);
  const whole: PdfRule[] = [];
  for (const rule of rules.sort((a, b) => level(a) - level(b) || a.from - b.from)) {
    const last = whole.at(-1);
    if (last && last.at === level(rule) && rule.from <= last.to + THIN) last.to = Math.max(last.to, rule.to);
    else whole.push({ ...rule, at: level(rule) });
  }
  return whole.filter(({ from, to }) => to - from > 2 * THIN);
}
