import { asMarkup } from '../page/index.js';
import type { PageInput } from '../page/page.js';
import { SourceFailure } from '../support/status.js';
import { fold } from '../values/fold.js';
import { bestNamed, Controls, controlKindOf, notFound } from './controls.js';
import { type Destination, destinationOf, type Entries, fillIn, preferring, submitFrom } from './forms.js';

interface OnPage {
  page: PageInput & { url: string };
  entries: Entries;
}

/** A `fill` step with no browser. It also tells which values went into password fields. */
export function fill({ page, entries, values }: OnPage & { values: Record<string, string> }) {
  const controls = new Controls(page);
  const passwords: string[] = [];
  const labels = Object.keys(values);
  for (const [label, value] of Object.entries(values)) {
    if (controlKindOf(fillIn(controls, entries, label, value, labels)) === 'password') passwords.push(value);
  }
  return { entries, passwords };
}

/** A `click` step with no browser: where the link or the form leads. */
export function click({ page, entries, label }: OnPage & { label: string }): Destination {
  const controls = new Controls(page);
  const { clickable } = controls;
  const { inFilledForm, others } = preferring(controls, entries, clickable);
  // A form whose button has no name, or that has no button, is sent by the name of a field that was filled in.
  const field = controls.fields.find(({ attribs }, index) => index in entries && attribs.name === label);
  const nameless = inFilledForm.find((button) => ['submit', 'image'].includes(controlKindOf(button)));
  const pressed =
    bestNamed(controls, inFilledForm, label) ?? bestNamed(controls, others, label) ?? (field && (nameless ?? field));
  if (!pressed) throw notFound(controls, 'link or button', label, [...inFilledForm, ...others]);
  const destination = (pressed === field ? submitFrom : destinationOf)(controls, entries, pressed);
  if (destination) return destination;
  throw new SourceFailure('TEMPLATE_ERROR', `"${label}" works only with the page's scripts. Add "render: browser".`);
}

/** A `wait` step with no browser: nothing more will come, so the text or selector must be there already. */
export async function expect({ page, until }: Pick<OnPage, 'page'> & { until: string }): Promise<void> {
  const controls = new Controls(await asMarkup(page));
  if (controls.has(until) || fold(controls.text).includes(fold(until))) return;
  const hint = 'If a script adds it, add "render: browser".';
  throw new SourceFailure('TEMPLATE_ERROR', `The page at ${page.url} does not show "${until}". ${hint}`);
}

const ALERTS = '[role=alert], [aria-live=assertive], [class*=error i], [class*=alert i]';
const UNSEEN = '[hidden], [aria-hidden=true], [style*="none"], template, noscript';
/** A longer text is a whole form or page that happens to have such a class. */
const LONGEST_ALERT = 200;

/** The first message that a page marks as an alert or an error. */
export function alert({ page }: Pick<OnPage, 'page'>): string | undefined {
  const { $ } = new Controls(page);
  return $(ALERTS)
    .toArray()
    .filter((element) => $(element).closest(UNSEEN).length + $(element).find('input').length === 0)
    .map((element) =>
      $(element)
        .text()
        .replace(/[\p{Cc}\s]+/gu, ' ')
        .trim(),
    )
    .find((text) => text && text.length <= LONGEST_ALERT);
}
