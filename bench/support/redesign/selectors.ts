import type { CheerioAPI } from 'cheerio';
import { type Element, isTag } from 'domhandler';

/**
 * The selectors that a person would write for some elements that print one field: one for them all if there is one,
 * and otherwise one for each. They start at the nearest class that is used once, and count only where they must.
 */
export function selectorsFor($: CheerioAPI, elements: Element[]): string[] {
  const paths = elements.map((element) => stepsTo($, element));
  const shared = (paths[0] ?? []).map((step, at) =>
    paths.every((path) => path[at] === step) ? step : step.replace(/:nth.*/, ''),
  );
  const found = $(shared.join(' > ')).toArray();
  const isExact = found.length === elements.length && found.every((element, index) => element === elements[index]);
  return (isExact ? [shared] : paths).map((steps) => steps.join(' > '));
}

function stepsTo($: CheerioAPI, element: Element): string[] {
  const [name] = element.attribs.class?.split(' ') ?? [];
  const own = name ? `.${name}` : element.name;
  const { parent } = element;
  if ($(own).length === 1 || !parent || !isTag(parent)) return [own];
  const position = $(parent).children(element.name).index(element) + 1;
  return [...stepsTo($, parent), $(parent).children(own).length > 1 ? `${own}:nth-of-type(${position})` : own];
}
