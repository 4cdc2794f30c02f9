import type { Report } from './listen.js';

export type RecordedStep = { open: string } | { fill: Record<string, string> } | { click: string };

/** Turns what the pages report into the moves that would repeat it. */
export class StepRecorder {
  readonly moves: RecordedStep[] = [];
  readonly warnings = new Set<string>();
  /** The fields that held a password. */
  readonly secretLabels = new Set<string>();
  /** Passwords that the site refused, and that may yet be near the right one. */
  readonly mistyped: string[] = [];
  /** The tab in which the person last did something. */
  tab: object | undefined;
  /** Whether the next page follows from the last move, or can be reached only by its address. */
  #awaited: 'led' | 'address' | undefined = 'led';

  add(report: Report, tab: object, tabUrl: string): void {
    if (report.kind === 'shown' || !/^https?:/.test(report.url)) return;
    if (report.kind === 'arrived') this.#arrive(report.url, report.how);
    else {
      if (this.tab && tab !== this.tab) this.#open(tabUrl);
      this.#awaited = undefined;
      if (report.kind === 'filled') this.#fill(report.label, report.value, report.secret);
      else if (report.kind === 'clicked') this.#click(report.label, report.leads, report.href);
      else if (report.posts) this.warnings.add('A form was posted that has no button, and no step can do that.');
      else this.#awaited = 'address';
    }
    this.tab = tab;
  }

  #arrive(url: string, how: string): void {
    const isTyped = how === 'unreferred' && this.#awaited !== 'led';
    if (how === 'history' || isTyped || this.#awaited === 'address') this.#open(url);
    this.#awaited = undefined;
  }

  #open(url: string): void {
    const last = this.moves.at(-1);
    if (last && 'open' in last && last.open === url) return;
    this.moves.push({ open: url });
  }

  #click(label: string, leads: boolean, href?: string): void {
    if (href) this.#open(href);
    else if (label) this.moves.push({ click: label });
    else this.warnings.add('Something was clicked that has no text or name, so it is not among the steps.');
    if (leads) this.#awaited = label || href ? 'led' : 'address';
  }

  #fill(label: string, value: string, secret: boolean): void {
    if (!label) return void this.warnings.add('A field has no label or name, so it is not among the steps.');
    if (secret) {
      this.secretLabels.add(label);
      this.#dropFailedLogin(label);
    }
    const last = this.moves.at(-1);
    if (last && 'fill' in last) last.fill[label] = value;
    else this.moves.push({ fill: { [label]: value } });
  }

  /** A password that is asked for again at once was refused, and the second try takes the place of the first. */
  #dropFailedLogin(label: string): void {
    const at = this.moves.findLastIndex((move) => 'click' in move) - 1;
    const [first, , ...since] = at < 0 ? [] : this.moves.slice(at);
    if (!first || !('fill' in first) || !(label in first.fill) || !since.every((move) => 'fill' in move)) return;
    this.mistyped.push(first.fill[label] ?? '');
    Object.assign(first.fill, ...since.map(({ fill }) => fill));
    this.moves.length = at + 1;
  }
}
