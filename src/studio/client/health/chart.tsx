import type uPlot from 'uplot';
import type { Chart, ChartChoice } from '../../health/protocol.js';
import { Component, createRef, h } from '../preact.js';
import { formatNumber } from './format.js';
import { plotIn } from './plot.js';

interface Props {
  chart: Chart;
  /** It is ahead of `chart` until the server has answered. */
  choice: ChartChoice;
  onChoose(choice: ChartChoice): void;
}

/** A chart of one number of a watch over time, with lists to choose which. */
export class WatchChart extends Component<Props, { pointedAt?: string }> {
  readonly #container = createRef<HTMLDivElement>();
  #plot: Promise<uPlot> | undefined;

  override componentDidMount(): void {
    void this.#draw();
  }

  override componentDidUpdate({ chart }: Props): void {
    if (chart !== this.props.chart) void this.#draw();
  }

  override componentWillUnmount(): void {
    void this.#plot?.then((plot) => plot.destroy());
  }

  async #draw(): Promise<void> {
    const { names, times, values } = this.props.chart;
    if (names.length === 0 || !this.#container.current) return;
    this.#plot ??= plotIn(this.#container.current, (pointedAt) => this.setState({ pointedAt }));
    (await this.#plot).setData([times.map((at) => at / 1000), values]);
  }

  override render() {
    const { chart, choice, onChoose } = this.props;
    const { watch, target, series } = choice;
    return (
      <figure>
        <div class="choices">
          <select
            aria-label={`Variables of ${watch}`}
            hidden={chart.targets.length < 2}
            value={target}
            onChange={({ currentTarget }) => onChoose({ watch, series, target: currentTarget.value })}
          >
            {chart.targets.map(({ key, label }) => (
              <option key={key} value={key}>
                {label}
              </option>
            ))}
          </select>
          <select
            aria-label={`What to chart of ${watch}`}
            hidden={chart.names.length === 0}
            value={series}
            onChange={({ currentTarget }) => onChoose({ watch, target, series: currentTarget.value })}
          >
            {chart.names.map((name) => (
              <option key={name} value={name}>
                {name}
              </option>
            ))}
          </select>
        </div>
        <div
          ref={this.#container}
          role="img"
          aria-label={`${watch}: ${chart.series}`}
          hidden={chart.names.length === 0}
        />
        <figcaption>
          <span class="soft">{captionOf(chart)}</span>
          <span>{this.state.pointedAt}</span>
        </figcaption>
      </figure>
    );
  }
}

function captionOf({ names, values }: Chart): string {
  if (values.length === 0) return 'No answer has been kept for these variables yet.';
  if (names.length === 0) return 'Its answers hold no number to chart.';
  const known = values.filter((value) => value !== null);
  const latest = `Latest ${formatNumber(values.at(-1))}`;
  if (values.length === 1) return `${latest} · 1 answer`;
  return `${latest} · lowest ${formatNumber(Math.min(...known))} · highest ${formatNumber(Math.max(...known))} · ${formatNumber(values.length)} answers`;
}
