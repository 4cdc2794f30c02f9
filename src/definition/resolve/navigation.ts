import type { Next, Selector, Step } from '../model.js';
import { listOf } from '../shapes/parts.js';
import type { WrittenStep, WrittenTemplate } from '../shapes/template.js';
import { parseSpan } from '../spans.js';
import { anyOf, type Spot } from '../spot.js';
import { checkTexts, type Sight } from './expressions.js';
import type { Surroundings } from './surroundings.js';

const DEFAULT_MOST_PAGES = 10;

export function resolveSteps(steps: WrittenStep[], sight: Sight, spot: Spot): Step[] {
  checkTexts(steps, sight, spot);
  return steps.flatMap((step, index): Step | [] => {
    checkExactlyOne(step, ['open', 'fill', 'click', 'wait'], 'A step', spot.at(index));
    if (step.open !== undefined) return { kind: 'open', url: step.open };
    if (step.fill !== undefined) return { kind: 'fill', values: step.fill };
    if (step.click !== undefined) return { kind: 'click', label: step.click };
    if (step.wait === undefined) return [];
    const time = parseSpan(step.wait);
    if (time === undefined && /^[\d.]+$/.test(step.wait)) {
      spot.at(index, 'wait').report(`A pause needs a unit, as in "${step.wait}s" or "${step.wait}ms".`);
    }
    return time === undefined ? { kind: 'wait', until: step.wait } : { kind: 'wait', time };
  });
}

export function resolveNext(
  written: NonNullable<WrittenTemplate['next']>,
  sight: Sight,
  spot: Spot,
  around: Surroundings,
): Next {
  const { auto, ...rest } = typeof written === 'string' ? { auto: true } : written;
  const next: Exclude<typeof written, string> = { ...rest, auto: auto || undefined };
  const ways = ['label', 'css', 'path', 'url'] as const;
  // `auto` may stand behind one of the others.
  checkExactlyOne(next, ways.some((way) => next[way] !== undefined) ? [...ways] : [...ways, 'auto'], '"next"', spot);
  checkSelectors(next, spot, around);
  checkTexts(next.url, sight, spot.at('url'));
  return {
    ...next,
    label: next.label === undefined ? undefined : listOf(next.label),
    max: next.max ?? DEFAULT_MOST_PAGES,
  };
}

export function resolveItems(items: Selector, spot: Spot, around: Surroundings): Selector {
  checkExactlyOne(items, ['css', 'path'], '"items"', spot);
  checkSelectors(items, spot, around);
  return items;
}

export function resolveBest(best: WrittenTemplate['best'], spot: Spot, around: Surroundings): WrittenTemplate['best'] {
  if (typeof best === 'object') checkSelectors(best, spot, around);
  return best;
}

export function checkExactlyOne<T extends object>(
  written: T,
  choices: (keyof T & string)[],
  what: string,
  spot: Spot,
): void {
  const [first, second] = choices.filter((key) => written[key] !== undefined);
  if (second !== undefined)
    spot.at(second).report(`${what} has "${first}" already, so it cannot have "${second}".`, 'key');
  else if (first === undefined && !choices.some((key) => spot.lost.has(key))) {
    spot.report(`${what} needs one of ${anyOf(choices)}.`, 'key');
  }
}

function checkSelectors({ css, path }: Selector, spot: Spot, around: Surroundings): void {
  if (css !== undefined) around.checkSelector('css', css, spot.at('css'));
  if (path !== undefined) around.checkSelector('path', path, spot.at('path'));
}
