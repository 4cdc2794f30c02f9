import type { Next, Selector, TemplateStep } from '../model.js';
import { quotedChoices, type Reporter } from '../reporter.js';
import { listOf } from '../shapes/parts.js';
import type { WrittenStep, WrittenTemplate } from '../shapes/template.js';
import { parseSpan } from '../spans.js';
import { checkTexts, type VisibleNames } from './expressions.js';
import type { KnownDefinitions } from './known-definitions.js';

const DEFAULT_MOST_PAGES = 10;

export function resolveSteps(steps: WrittenStep[], visible: VisibleNames, reporter: Reporter): TemplateStep[] {
  checkTexts(steps, visible, reporter);
  return steps.flatMap((step, index): TemplateStep | [] => {
    checkExactlyOne(step, ['open', 'fill', 'click', 'wait'], 'A step', reporter.at(index));
    if (step.open !== undefined) return { kind: 'open', url: step.open };
    if (step.fill !== undefined) return { kind: 'fill', values: step.fill };
    if (step.click !== undefined) return { kind: 'click', label: step.click };
    if (step.wait === undefined) return [];
    const time = parseSpan(step.wait);
    if (time === undefined && /^[\d.]+$/.test(step.wait)) {
      reporter.at(index, 'wait').report(`A pause needs a unit, as in "${step.wait}s" or "${step.wait}ms".`);
    }
    return time === undefined ? { kind: 'wait', until: step.wait } : { kind: 'wait', time };
  });
}

export function resolveNext(
  written: NonNullable<WrittenTemplate['next']>,
  visible: VisibleNames,
  reporter: Reporter,
  definitions: KnownDefinitions,
): Next {
  const { auto, ...rest } = typeof written === 'string' ? { auto: true } : written;
  const next: Exclude<typeof written, string> = { ...rest, auto: auto || undefined };
  const ways = ['label', 'css', 'path', 'url'] as const;
  // `auto` may stand behind one of the others.
  checkExactlyOne(
    next,
    ways.some((way) => next[way] !== undefined) ? [...ways] : [...ways, 'auto'],
    '"next"',
    reporter,
  );
  checkSelectors(next, reporter, definitions);
  checkTexts(next.url, visible, reporter.at('url'));
  return {
    ...next,
    label: next.label === undefined ? undefined : listOf(next.label),
    max: next.max ?? DEFAULT_MOST_PAGES,
  };
}

export function resolveItems(items: Selector, reporter: Reporter, definitions: KnownDefinitions): Selector {
  checkExactlyOne(items, ['css', 'path'], '"items"', reporter);
  checkSelectors(items, reporter, definitions);
  return items;
}

export function resolveBest(
  best: WrittenTemplate['best'],
  reporter: Reporter,
  definitions: KnownDefinitions,
): WrittenTemplate['best'] {
  if (typeof best === 'object') checkSelectors(best, reporter, definitions);
  return best;
}

export function checkExactlyOne<T extends object>(
  written: T,
  choices: (keyof T & string)[],
  what: string,
  reporter: Reporter,
): void {
  const [first, second] = choices.filter((key) => written[key] !== undefined);
  if (second !== undefined)
    reporter.at(second).report(`${what} has "${first}" already, so it cannot have "${second}".`, 'key');
  else if (first === undefined && !choices.some((key) => reporter.lost.has(key))) {
    reporter.report(`${what} needs one of ${quotedChoices(choices)}.`, 'key');
  }
}

function checkSelectors({ css, path }: Selector, reporter: Reporter, definitions: KnownDefinitions): void {
  if (css !== undefined) definitions.checkSelector('css', css, reporter.at('css'));
  if (path !== undefined) definitions.checkSelector('path', path, reporter.at('path'));
}
