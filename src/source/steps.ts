import type { SiteTemplate, TemplateStep } from '../definition/model.js';
import type { Driver } from '../web/driver.js';
import { get } from '../web/exchange.js';
import { fillAddress } from './address.js';
import type { Scope } from './scope.js';

/** A step with its values filled in. */
export type Action =
  | { kind: 'open'; url: string }
  | { kind: 'fill'; values: Record<string, string> }
  | { kind: 'click'; label: string }
  | { kind: 'wait'; until: number | string };

/** `base` is what a relative `open` starts from. A missing value skips the source. */
export async function fillSteps(
  steps: TemplateStep[],
  scope: Scope,
  template: SiteTemplate,
  base: string,
): Promise<Action[]> {
  const actions: Action[] = [];
  for (const step of steps) {
    if (step.kind === 'open')
      actions.push({ kind: 'open', url: (await fillAddress(step.url, scope, template, base)).href });
    else if (step.kind === 'click') actions.push({ kind: 'click', label: await scope.needed(step.label) });
    else if (step.kind === 'wait')
      actions.push({ kind: 'wait', until: step.time ?? (await scope.needed(step.until ?? '')) });
    else {
      const values: Record<string, string> = {};
      for (const [label, value] of Object.entries(step.values)) values[label] = await scope.needed(value);
      actions.push({ kind: 'fill', values });
    }
  }
  return actions;
}

export async function perform(actions: Action[], driver: Driver): Promise<void> {
  for (const action of actions) {
    if (action.kind === 'open') await driver.open(get(action.url));
    else if (action.kind === 'fill') await driver.fill(action.values);
    else if (action.kind === 'click') await driver.click(action.label);
    else await driver.wait(action.until);
  }
}
