import { make } from '../dom.js';

/** One answer of a watch. */
export interface Kept {
  variables: Record<string, unknown> | null;
  at: string;
  data: unknown;
}

interface Point {
  at: number;
  value: number;
}

const [WIDTH, HEIGHT, LEFT, MARGIN] = [520, 180, 56, 20];

/** A chart of one number of a watch over time, with a list to choose which. */
export function chartOf(watch: string, history: Kept[]): HTMLElement {
  const series = seriesOf(history);
  const select = make('select', { ariaLabel: `What to chart of ${watch}`, hidden: series.size === 0 });
  select.append(...[...series.keys()].map((name) => new Option(name)));
  const holder = make('div', { className: 'soft' }, 'Nothing has been kept yet.');
  const draw = () => holder.replaceChildren(plot(`${watch}: ${select.value}`, series.get(select.value) ?? []));
  select.onchange = draw;
  if (series.size > 0) draw();
  return make('figure', {}, make('figcaption', { className: 'bar' }, make('b', {}, watch), select), holder);
}

/** Every number and every list's length, for each set of variables; and the count of answers, which any watch has. */
function seriesOf(history: Kept[]): Map<string, Point[]> {
  const series = new Map<string, Point[]>();
  for (const { variables, at, data } of history) {
    for (const [path, value] of numbersIn(data, [])) {
      const name = [path, ...Object.values(variables ?? {})].join(' · ');
      series.set(name, [...(series.get(name) ?? []), { at: Date.parse(at), value }]);
    }
  }
  if (history.length > 0)
    series.set(
      'answers kept',
      history.map(({ at }, index) => ({ at: Date.parse(at), value: index + 1 })),
    );
  return series;
}

function numbersIn(value: unknown, path: string[]): [string, number][] {
  if (typeof value === 'number') return [[path.join('.'), value]];
  if (Array.isArray(value)) return [[`count of ${path.join('.')}`, value.length]];
  if (typeof value !== 'object' || value === null) return [];
  return Object.entries(value).flatMap(([key, inner]) => (key === '_meta' ? [] : numbersIn(inner, [...path, key])));
}

/** A value holds until the next one, so the line moves in steps. */
function plot(title: string, points: Point[]): SVGElement {
  const [times, values] = [points.map(({ at }) => at), points.map(({ value }) => value)];
  const x = scale(times, LEFT, WIDTH - MARGIN);
  const y = scale(values, HEIGHT - 1.6 * MARGIN, MARGIN);
  const steps = points.map(({ at, value }, index) => (index === 0 ? `M${x(at)} ${y(value)}` : `H${x(at)}V${y(value)}`));
  const when = (at: number) => new Date(at).toLocaleString([], { dateStyle: 'medium', timeStyle: 'short' });
  const ends = (numbers: number[]) => [...new Set([Math.min(...numbers), Math.max(...numbers)])];
  return shape(
    'svg',
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: 'img', 'aria-label': title },
    ...ends(values).flatMap((value) => [
      shape('line', { x1: LEFT, x2: WIDTH - MARGIN, y1: y(value), y2: y(value) }),
      shape('text', { x: LEFT - 8, y: y(value) + 4, 'text-anchor': 'end' }, value.toLocaleString()),
    ]),
    ...ends(times).map((at, index) =>
      shape('text', { x: x(at), y: HEIGHT - 6, 'text-anchor': index ? 'end' : 'start' }, when(at)),
    ),
    shape('path', { d: steps.join('') }),
    ...points.map(({ at, value }) =>
      shape('circle', { cx: x(at), cy: y(value), r: 3 }, shape('title', {}, `${value} at ${when(at)}`)),
    ),
  );
}

function scale(numbers: number[], from: number, to: number): (number: number) => number {
  const [least, most] = [Math.min(...numbers), Math.max(...numbers)];
  return (number) => from + (to - from) * (most === least ? 0.5 : (number - least) / (most - least));
}

function shape(tag: string, attributes: Record<string, string | number>, ...children: (Node | string)[]): SVGElement {
  const element = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}
