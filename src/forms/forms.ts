import type { Element } from 'domhandler';
import { formEncodingOf } from '../page/link-encoding.js';
import { encodeForm } from '../support/encode.js';
import { fold } from '../values/fold.js';
import { bestNamed, type Controls, controlKindOf, isButton, notFound } from './controls.js';
import { type Effect, handlerOf, LONGEST_CODE } from './handlers.js';
import { postbackOf } from './postbacks.js';
import { effectOfStatements } from './statements.js';

/** What was typed or chosen on the page so far, by the control's position among `Controls.fields`. */
export type Entries = Record<number, string[]>;

/** Where a link or a form leads. */
export interface Destination {
  url: string;
  /** For any form. Its encoding is undefined for UTF-8. */
  form?: { encoding?: string };
  /** For a form that is posted. */
  post?: { pairs: [string, string][]; multipart: boolean };
}

const UNTICKED = ['', 'false', 'no', 'off', '0'];

/** Fills in one control, found by its label or name. `together` are all the labels of the step, which tell its form. */
export function fillIn(
  controls: Controls,
  entries: Entries,
  label: string,
  value: string,
  together: string[],
): Element {
  const open = controls.fields.filter((field) => !isButton(field) && controlKindOf(field) !== 'file');
  const shown = open.filter((field) => controlKindOf(field) !== 'hidden');
  const field =
    bestNamed(controls, formWith(controls, entries, shown, together), label) ??
    bestNamed(controls, shown, label) ??
    open.find(({ attribs }) => attribs.name === label);
  if (!field) throw notFound(controls, 'field', label, shown);

  const set = (control: Element, values: string[]) => {
    entries[controls.fields.indexOf(control)] = values;
  };
  const kind = controlKindOf(field);
  if (kind === 'select')
    set(field, [optionValue(controls, pick(controls, controls.$(field).find('option').toArray(), label, value))]);
  else if (kind === 'checkbox') set(field, UNTICKED.includes(value.toLowerCase()) ? [] : [field.attribs.value ?? 'on']);
  else if (kind === 'radio') {
    const group = shown.filter(
      (other) => other.attribs.name === field.attribs.name && controls.formOf(other) === controls.formOf(field),
    );
    const chosen = value === 'true' && field.attribs.name !== label ? field : pick(controls, group, label, value);
    for (const radio of group) set(radio, radio === chosen ? [radio.attribs.value ?? 'on'] : []);
  } else set(field, [value]);
  return field;
}

/** The fields of the form that has the most of these labels, and then the fewest besides: a login, not a registration. */
function formWith(controls: Controls, entries: Entries, fields: Element[], labels: string[]): Element[] {
  const forms = new Map<Element | undefined, Element[]>();
  for (const field of fields) forms.set(controls.formOf(field), [...(forms.get(controls.formOf(field)) ?? []), field]);
  const [best] = [...forms.values()]
    .map((own) => ({
      own,
      found: labels.filter((label) => bestNamed(controls, own, label)).length,
      begun: Number(own.some((field) => controls.fields.indexOf(field) in entries)),
    }))
    .sort((a, b) => b.found - a.found || b.begun - a.begun || (labels.length > 1 ? a.own.length - b.own.length : 0));
  return best?.own ?? [];
}

/** Sets apart the controls of the forms that have been filled in. */
export function preferring(controls: Controls, entries: Entries, elements: Element[]) {
  const filled = new Set(Object.keys(entries).map((index) => controls.formOf(controls.fields[Number(index)])));
  const inFilledForm = elements.filter((element) => isButton(element) && filled.has(controls.formOf(element)));
  return { inFilledForm, others: elements.filter((element) => !inFilledForm.includes(element)) };
}

/** Where a link or a button leads; undefined when only running a script could tell. */
export function destinationOf(controls: Controls, entries: Entries, element: Element): Destination | undefined {
  const link =
    'href' in element.attribs ? element : (controls.$(element).closest('a[href]').get(0) as Element | undefined);
  const form = controls.formOf(element);
  if (form && ['submit', 'image'].includes(controlKindOf(element))) {
    const effect = effectOf(controls, element);
    if (effect?.location) return linkTo(controls, effect.location);
    return submit(controls, entries, effect?.form ?? form, effect, element);
  }
  const written = link && linkTo(controls, link.attribs.href ?? '');
  const pressed = handlerOf(element) || !link ? element : link;
  // A link to the page itself only stands in for its script.
  if (written && !(handlerOf(pressed) && written.url.split('#')[0] === controls.url)) return written;
  const effect = effectOf(controls, pressed);
  if (effect?.form) return submit(controls, entries, effect.form, effect);
  return effect?.location ? linkTo(controls, effect.location) : undefined;
}

/** Where pressing Enter in a field leads, in a form that has no button. */
export function submitFrom(controls: Controls, entries: Entries, field: Element): Destination | undefined {
  const form = controls.formOf(field);
  return form && submit(controls, entries, form);
}

function effectOf(controls: Controls, element: Element): Effect | undefined {
  const handler = handlerOf(element);
  if (!handler || handler.length > LONGEST_CODE) return undefined;
  return postbackOf(controls, element, handler) ?? effectOfStatements(controls, element, handler);
}

function linkTo(controls: Controls, href: string): Destination | undefined {
  const url = controls.resolve(href);
  return url ? { url } : undefined;
}

/** What a browser would send, hidden inputs included, after what a script changed and for a press of this button. */
function submit(
  controls: Controls,
  entries: Entries,
  form: Element,
  changed: Partial<Effect> = {},
  button?: Element,
): Destination | undefined {
  const encoding = formEncodingOf(form.attribs['accept-charset'], controls.encoding);
  const pairs = controls.fields.flatMap((field, index): [string, string][] => {
    const { name } = field.attribs;
    if (!name || controls.formOf(field) !== form || (isButton(field) && field !== button)) return [];
    if (changed.values?.has(name)) return [];
    if (controlKindOf(field) === 'image') return ['x', 'y'].map((axis) => [`${name}.${axis}`, '0']);
    if (name === '_charset_' && controlKindOf(field) === 'hidden' && encoding) return [[name, encoding]];
    return (entries[index] ?? initialValues(controls, field)).map((value) => [name, value]);
  });
  pairs.push(...(changed.values ?? []));
  const setting = (name: string) => button?.attribs[`form${name}`] ?? form.attribs[name] ?? '';
  const url = controls.resolve((changed.action ?? setting('action')).split('#')[0] || controls.url);
  if (!url) return undefined;
  if ((changed.method ?? setting('method')).toLowerCase() === 'post') {
    return { url, form: { encoding }, post: { pairs, multipart: /multipart/i.test(setting('enctype')) } };
  }
  return { url: `${url.split(/[?#]/)[0]}?${encodeForm(pairs, encoding)}`, form: { encoding } };
}

function initialValues(controls: Controls, field: Element): string[] {
  const { attribs } = field;
  const kind = controlKindOf(field);
  if (kind === 'checkbox' || kind === 'radio') return 'checked' in attribs ? [attribs.value ?? 'on'] : [];
  if (kind === 'textarea') return [controls.$(field).text()];
  if (kind !== 'select') return [attribs.value ?? ''];
  const options = controls.$(field).find('option:not([disabled])').toArray();
  const selected = options.filter((option) => 'selected' in option.attribs);
  const chosen = 'multiple' in attribs ? selected : [selected.at(-1) ?? options[0]];
  return chosen.flatMap((option) => (option ? [optionValue(controls, option)] : []));
}

const optionValue = (controls: Controls, option: Element): string =>
  option.attribs.value ?? controls.$(option).text().trim();

function pick(controls: Controls, choices: Element[], label: string, value: string): Element {
  const chosen =
    choices.find(({ attribs }) => attribs.value === value) ??
    choices.find((choice) => controls.namesOf(choice).some((name) => fold(name) === fold(value)));
  if (!chosen) throw notFound(controls, `choice for "${label}"`, value, choices);
  return chosen;
}
