// Every input that could take a search's words, with the part of its form that goes with it.
import type { Element } from 'domhandler';
import { attributeOf, idOf } from '../../page/dom/element.js';
import { append } from '../../support/lists.js';
import { ancestorsOf, NOWHERE, type ParsedPage, resolved, walk } from './markup.js';
import type { SearchForm } from './result.js';

export interface SearchOption {
  search: SearchForm;
  input: Element;
  form: Element;
  label?: Element;
  /** The form; or, where one form wraps the whole page, the part of it around the input. */
  part: Element;
  /** The inputs, menus and buttons of that part. */
  fields: Element[];
  /** How many options come before it. */
  place: number;
}

const FIELDS = new Set(['input', 'select', 'textarea', 'button']);
const UNTYPED = /^(?:hidden|checkbox|radio|submit|image|button|reset|select)$/;
/** A form that asks for one of these sends something, whatever else it looks like. */
const PERSONAL = /^(?:password|email|file|textarea)$/;
/** A form with more links than this holds a page, and not just its own fields. */
const MOST_LINKS = 25;
const MOST_OPTIONS = 200;
const MOST_LEVELS = 512;

export function controlTypeOf(field: Element): string {
  if (field.name !== 'input' && field.name !== 'button') return field.name;
  return attributeOf(field, 'type')?.trim().toLowerCase() || (field.name === 'button' ? 'submit' : 'text');
}

export const isTyped = (field: Element): boolean => !UNTYPED.test(controlTypeOf(field));
export const isNonResetButton = (field: Element): boolean => /^(?:submit|image|button)$/.test(controlTypeOf(field));
const takesWords = (field: Element): boolean =>
  field.name === 'input' &&
  isTyped(field) &&
  !/^(?:password|email|file|tel|number|date.*|time|month|week|range|color)$/.test(controlTypeOf(field));

export function searchOptionsOf(page: ParsedPage): SearchOption[] {
  const { fieldsOf, labels } = formsOf(page);
  const options: SearchOption[] = [];
  for (const [form, all] of fieldsOf) {
    const action = actionOf(form, page);
    const method = attributeOf(form, 'method')?.trim().toUpperCase() === 'POST' ? 'POST' : 'GET';
    const wraps = wrapsPage(form, all);
    for (const input of all.filter(takesWords)) {
      const field = attributeOf(input, 'name');
      if (!action || !field || attributeOf(input, 'disabled') !== undefined || options.length >= MOST_OPTIONS) continue;
      const { part, fields } = (wraps && partAround(input, form)) || { part: form, fields: all };
      if (fields.some((other) => PERSONAL.test(controlTypeOf(other)))) continue;
      const label = labels.get(idOf(input) ?? '') ?? ancestorsOf(input, 2).find(({ name }) => name === 'label');
      options.push({ search: { method, action, field }, input, form, label, part, fields, place: options.length });
    }
  }
  return options;
}

/** Whether pressing a control would send a form that asks for something, as the "Next" of a sign-up does. */
export function sendsAnswers(control: Element): boolean {
  const form = FIELDS.has(control.name) && ancestorsOf(control, MOST_LEVELS).find(({ name }) => name === 'form');
  if (!form) return false;
  if (!asking.has(form)) asking.set(form, asksForAnswers(form));
  return asking.get(form) === true;
}

/** A form may have thousands of buttons. */
const asking = new WeakMap<Element, boolean>();

function asksForAnswers(form: Element): boolean {
  const fields: Element[] = [];
  walk(form, (element) => {
    if (FIELDS.has(element.name)) fields.push(element);
  });
  const isAsked = (field: Element) =>
    PERSONAL.test(controlTypeOf(field)) || (isTyped(field) && !attributeOf(field, 'value'));
  return fields.some(isAsked) && !wrapsPage(form, fields);
}

function formsOf({ document }: ParsedPage) {
  const [forms, labels] = [new Map<string, Element>(), new Map<string, Element>()];
  const owners: [field: Element, form: Element | undefined][] = [];
  // A `<form>` written between a table's rows is parsed as empty, and still owns the fields that follow it.
  let empty: Element | undefined;
  walk(document, (element) => {
    if (element.name === 'form') {
      forms.set(idOf(element) ?? '', element);
      empty = element.children.length === 0 ? element : undefined;
    } else if (element.name === 'label' && attributeOf(element, 'for'))
      labels.set(`${attributeOf(element, 'for')}`, element);
    else if (FIELDS.has(element.name)) {
      const around = ancestorsOf(element, MOST_LEVELS);
      const table = empty && ancestorsOf(empty, 3).find(({ name }) => name === 'table');
      owners.push([
        element,
        around.find(({ name }) => name === 'form') ?? (table && around.includes(table) ? empty : undefined),
      ]);
    }
  });
  const fieldsOf = new Map<Element, Element[]>();
  for (const [field, nearest] of owners) {
    const named = attributeOf(field, 'form');
    const form = named ? forms.get(named) : nearest;
    if (form) append(fieldsOf, form, field);
  }
  return { fieldsOf, labels };
}

function actionOf(form: Element, page: ParsedPage): string | undefined {
  const written = attributeOf(form, 'action')?.split('#')[0]?.trim();
  const { href } = resolved(written || (page.url ?? NOWHERE).replace(/#.*/, ''), page) ?? {};
  // One that is absolute already is not given a slash that it lacks.
  return href === `${written}/` ? written : href;
}

function wrapsPage(form: Element, fields: Element[]): boolean {
  let links = 0;
  walk(form, ({ name }) => {
    if (name === 'a') links += 1;
    return links <= MOST_LINKS;
  });
  return links > MOST_LINKS || fields.some((field) => attributeOf(field, 'name') === '__VIEWSTATE');
}

/** The smallest element around an input that has something to press. */
function partAround(input: Element, form: Element): Pick<SearchOption, 'part' | 'fields'> | undefined {
  for (const part of ancestorsOf(input, MOST_LEVELS)) {
    if (part === form) break;
    const fields: Element[] = [];
    let hasLink = false;
    walk(part, (element) => {
      if (FIELDS.has(element.name)) fields.push(element);
      hasLink ||= element.name === 'a';
    });
    if (hasLink || fields.some(isNonResetButton)) return { part, fields };
  }
  return undefined;
}
