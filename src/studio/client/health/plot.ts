// One number over time, drawn by uPlot.
import type uPlot from 'uplot';
import { formatNumber, formatTime } from './format.js';

const HEIGHT = 190;
const FONT = '12px system-ui, sans-serif';
/** A lone point stands in the middle of so many seconds. */
const LONE_SPAN = 3600;

/** The server hands out the package's own module. */
const LIBRARY = './uplot.js';

/** `onPoint` is told the value under the pointer. */
export async function plotIn(container: HTMLElement, onPoint: (text: string) => void): Promise<uPlot> {
  const { default: Plot }: { default: typeof uPlot } = await import(LIBRARY);
  // A canvas knows no CSS variables, so the style sheet lends its colours through properties of the container.
  const colour = (property: 'color' | 'caretColor' | 'outlineColor') => () => getComputedStyle(container)[property];
  const lines = { stroke: colour('outlineColor'), width: 1 };
  const axis = { font: FONT, stroke: colour('color'), grid: lines, ticks: { ...lines, size: 4 } };
  const plot: uPlot = new Plot(
    {
      width: container.clientWidth,
      height: HEIGHT,
      padding: [10, 40, 0, 0],
      legend: { show: false },
      hooks: { setCursor: [(plot) => onPoint(pointedAt(plot))], destroy: [() => resizing.disconnect()] },
      cursor: { y: false, drag: { x: false, y: false } },
      scales: {
        x: { range: ({ data: [times] }) => timeRange(times[0], times[times.length - 1]) },
        y: { range: (_, least, most) => valueRange(least, most) },
      },
      axes: [
        { ...axis, values: timeLabels, space: 90, size: 42 },
        { ...axis, values: (_, ticks) => ticks.map(formatNumber), size: widthOfLabels, space: 24, splits: valueTicks },
      ],
      series: [
        {},
        {
          stroke: colour('caretColor'),
          width: 2,
          // A value holds until the next answer.
          paths: Plot.paths.stepped?.({ align: 1, alignGaps: 1 }),
          points: { show: true, size: 6, fill: colour('caretColor') },
        },
      ],
    },
    [[], []],
    container,
  );
  const resizing = new ResizeObserver(
    () => container.clientWidth > 0 && plot.setSize({ width: container.clientWidth, height: HEIGHT }),
  );
  resizing.observe(container);
  matchMedia('(prefers-color-scheme: dark)').addEventListener('change', () => container.isConnected && plot.redraw());
  return plot;
}

function pointedAt({ cursor: { idx }, data: [times, values] }: uPlot): string {
  const at = times[idx ?? -1];
  return at === undefined ? '' : `${formatNumber(values?.[idx ?? -1])} at ${formatTime(at * 1000)}`;
}

/** In the browser's own language. The larger unit stands below, where it changes. `step` is in seconds. */
function timeLabels(_plot: uPlot, ticks: number[], _axis: number, _space: number, step: number): string[] {
  const day: Intl.DateTimeFormatOptions = { month: 'short', day: 'numeric' };
  const [small, large]: Intl.DateTimeFormatOptions[] =
    step < 86_400 ? [{ timeStyle: step < 60 ? 'medium' : 'short' }, day] : [day, { year: 'numeric' }];
  const print = (at: number | undefined, options: typeof small) =>
    at && new Date(at * 1000).toLocaleString([], options);
  return ticks.map((at, index) =>
    [small, large]
      .map((options) => (print(at, options) === print(ticks[index - 1], options) ? '' : print(at, options)))
      .join('\n'),
  );
}

function timeRange(from: number | undefined, to: number | undefined): uPlot.Range.MinMax {
  if (from === undefined || to === undefined) return [null, null];
  const margin = from === to ? LONE_SPAN / 2 : (to - from) / 50;
  return [from - margin, to + margin];
}

function valueRange(least: number | null, most: number | null): uPlot.Range.MinMax {
  if (least === null || most === null) return [null, null];
  const margin = (isLevel(least, most) ? Math.abs(most) || 10 : most - least) / 10;
  return [least - margin, most + margin];
}

/** A level line is labelled with its own value, and any other with round numbers. */
function valueTicks({ data: [, values = []] }: uPlot, _axis: number, from: number, to: number, step: number): number[] {
  const known = [...values].filter((value) => typeof value === 'number');
  if (known.length === 0 || isLevel(Math.min(...known), Math.max(...known))) return known.slice(0, 1);
  const first = Math.ceil(from / step);
  return Array.from({ length: Math.floor(to / step) - first + 1 }, (_, at) => (first + at) * step);
}

/** Values that differ only by rounding are one level line. */
const isLevel = (least: number, most: number): boolean => most - least <= Math.abs(most) * 1e-13;

const ruler = new OffscreenCanvas(1, 1).getContext('2d');

function widthOfLabels(_plot: uPlot, labels: string[] | null): number {
  if (ruler) ruler.font = FONT;
  return Math.ceil(Math.max(28, ...(labels ?? []).map((label) => ruler?.measureText(label).width ?? 0))) + 14;
}
