import type uPlot from 'uplot';
import type { Chart, ChartChoice } from '../../health/protocol.js';
import { make } from '../dom.js';
import { keepAlive, keyed, patch } from './patch.js';
import { timeOf } from './rows.js';

const HEIGHT = 190;
const FONT = '12px system-ui, sans-serif';
/** A lone point stands in the middle of so many seconds. */
const LONE_SPAN = 3600;

/** The server hands out the package's own module. */
const LIBRARY = './uplot.js';

/** A chart of one number of a watch over time, with lists to choose which. */
export class WatchChart {
  readonly element: HTMLElement;
  #choice: ChartChoice;
  readonly #targets: HTMLSelectElement;
  readonly #names: HTMLSelectElement;
  readonly #holder = make('div', { role: 'img', hidden: true });
  readonly #caption = make('figcaption', { className: 'soft' });
  #plot: Promise<uPlot> | undefined;

  constructor(watch: string, onChoose: () => void) {
    this.#choice = { watch };
    this.#targets = make('select', { ariaLabel: `Variables of ${watch}`, hidden: true });
    this.#names = make('select', { ariaLabel: `What to chart of ${watch}`, hidden: true });
    const choices = make('div', { className: 'choices' }, this.#targets, this.#names);
    choices.onchange = () => {
      this.#choice = { watch, target: this.#targets.value, series: this.#names.value };
      onChoose();
    };
    this.element = keepAlive(make('figure', {}, choices, this.#holder, this.#caption));
  }

  get choice(): ChartChoice {
    return this.#choice;
  }

  async show(chart: Chart | null): Promise<void> {
    const { watch } = this.#choice;
    const { target, series, version, times = [], values = [], targets = [], names = [] } = chart ?? {};
    this.#choice = { watch, target, series, version };
    offer(this.#targets, targets.length > 1 ? targets.map(({ key, label }) => [key, label]) : [], target);
    offer(
      this.#names,
      names.map((name) => [name, name]),
      series,
    );
    patch(this.#caption, [new Text(captionOf(chart))]);
    Object.assign(this.#holder, { hidden: names.length === 0, ariaLabel: `${watch}: ${series}` });
    if (names.length === 0) return;
    this.#plot ??= plotIn(this.#holder);
    const plot = await this.#plot.catch((error) => {
      this.#plot = undefined;
      this.#choice = { watch, target, series };
      throw error;
    });
    plot.setData([times.map((at) => at / 1000), values]);
  }
}

function offer(select: HTMLSelectElement, options: [value: string, text: string][], chosen = ''): void {
  patch(
    select,
    options.map(([value, text]) => keyed(value, new Option(text, value))),
  );
  select.hidden = options.length === 0;
  if (select.value !== chosen) select.value = chosen;
}

function captionOf(chart: Chart | null): string {
  if (!chart?.times.length) return 'No answer has been kept yet.';
  if (chart.names.length === 0) return 'Its answers hold no number to chart.';
  const { values } = chart;
  const known = values.filter((value) => value !== null);
  const latest = `Latest ${inFull(values.at(-1))}`;
  if (values.length === 1) return `${latest} · 1 answer`;
  return `${latest} · lowest ${inFull(Math.min(...known))} · highest ${inFull(Math.max(...known))} · ${inFull(values.length)} answers`;
}

/** Fifteen digits are all that a number is sure of, and leave out what rounding adds to an axis's ticks. */
const inFull = (number: number | null | undefined): string =>
  number?.toLocaleString('en-US', { maximumSignificantDigits: Number.isSafeInteger(number) ? 16 : 15 }) ?? 'none';

async function plotIn(holder: HTMLElement): Promise<uPlot> {
  const { default: Plot }: { default: typeof uPlot } = await import(LIBRARY);
  // A canvas knows no CSS variables, so the style sheet lends its colours through properties of the holder.
  const colour = (property: 'color' | 'caretColor' | 'outlineColor') => () => getComputedStyle(holder)[property];
  const lines = { stroke: colour('outlineColor'), width: 1 };
  const axis = { font: FONT, stroke: colour('color'), grid: lines, ticks: { ...lines, size: 4 } };
  const plot = new Plot(
    {
      width: holder.clientWidth,
      height: HEIGHT,
      padding: [10, 30, 0, 0],
      cursor: { y: false, drag: { x: false, y: false } },
      scales: {
        x: { range: (_, from, to) => timeRange(from, to) },
        y: { range: (_, least, most) => valueRange(least, most) },
      },
      axes: [
        { ...axis, space: 80, size: 44 },
        { ...axis, values: (_, ticks) => ticks.map(inFull), size: widthOfLabels },
      ],
      series: [
        { label: 'Time', value: (_, at) => (at === null ? '–' : timeOf(at * 1000)) },
        {
          label: 'Value',
          value: (_plot, value, _series, index) => (index === null ? '–' : inFull(value)),
          stroke: colour('caretColor'),
          width: 2,
          // A value holds until the next answer.
          paths: Plot.paths.stepped?.({ align: 1, alignGaps: 1 }),
          points: { show: true, size: 6, fill: colour('caretColor') },
        },
      ],
    },
    [[], []],
    holder,
  );
  new ResizeObserver(
    () => holder.clientWidth > 0 && plot.setSize({ width: holder.clientWidth, height: HEIGHT }),
  ).observe(holder);
  matchMedia('(prefers-color-scheme: dark)').addEventListener('change', () => plot.redraw());
  return plot;
}

function timeRange(from: number | null, to: number | null): uPlot.Range.MinMax {
  if (from === null || to === null) return [null, null];
  const margin = from === to ? LONE_SPAN / 2 : (to - from) / 50;
  return [from - margin, to + margin];
}

function valueRange(least: number | null, most: number | null): uPlot.Range.MinMax {
  if (least === null || most === null) return [null, null];
  // Values that differ only by rounding are one level line.
  const isLevel = most - least <= Math.abs(most) * 1e-13;
  const margin = (isLevel ? Math.abs(most) || 10 : most - least) / 10;
  return [least - margin, most + margin];
}

const ruler = new OffscreenCanvas(1, 1).getContext('2d');

function widthOfLabels(_plot: uPlot, labels: string[] | null): number {
  if (ruler) ruler.font = FONT;
  return Math.ceil(Math.max(20, ...(labels ?? []).map((label) => ruler?.measureText(label).width ?? 0))) + 14;
}
