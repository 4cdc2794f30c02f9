import { isDeepStrictEqual } from 'node:util';
import type { Element } from 'domhandler';
import { navigationOf } from '../extract/navigation/index.js';
import { LOGIN, MAIL, NAMED, SEARCH, SENDING } from '../extract/navigation/words.js';
import { ancestors } from '../lpath/tree.js';
import { barePage, parseMarkup } from '../page/markup-renderer.js';
import type { PageInput } from '../page/page.js';
import { SourceFailure } from '../support/status.js';
import { fold } from '../values/fold.js';
import { Controls, controlKindOf, isButton } from './controls.js';
import { type Destination, destinationOf, type Entries, submitFrom } from './forms.js';
import { click, fill } from './operate.js';

export interface SearchField {
  name: string;
  /** Its label, placeholder and so on, folded. */
  called: string[];
  isMenu: boolean;
}

export interface FoundForm {
  /** The search box comes first. */
  fields: SearchField[];
  /** Where it leads with nothing filled in, and what it sends. */
  sent: Destination;
  /** The label of a `click` step that sends this form and no other. */
  button?: string;
}

type Page = PageInput & { url: string };

const FILLED = /^(?:text|search|number|date|select)$/;

/** A page's search form, with all that is needed to send it. */
export function searchForm({ page }: { page: Page }): FoundForm | undefined {
  const { search } = navigationOf(barePage(parseMarkup(page)));
  const controls = new Controls(page);
  for (const box of controls.fields.filter(({ attribs }) => search && attribs.name === search.field)) {
    const form = controls.formOf(box);
    const own = controls.fields.filter((field) => form && controls.formOf(field) === form);
    const button = buttonFor(box, own, controls);
    const send = (entries: Entries) =>
      button ? destinationOf(controls, entries, button) : submitFrom(controls, entries, box);
    const sent = send({});
    const isIt = sent && pathOf(sent.url) === pathOf(search?.action ?? '') && !sent.post === (search?.method === 'GET');
    if (!isIt || controlKindOf(box) === 'hidden' || !onlySearches(box, button, sent, controls)) continue;
    const others = own.filter((field) => field !== box && field.attribs.name && FILLED.test(controlKindOf(field)));
    const fields = [box, ...others].map((field) => ({
      name: field.attribs.name ?? '',
      called: controls.namesOf(field).map(fold),
      isMenu: field.name === 'select',
    }));
    const filled = send({ [controls.fields.indexOf(box)]: ['a'] });
    const labels = [...(button ? controls.namesOf(button) : []), box.attribs.name ?? ''];
    const label = labels.find((one) => isDeepStrictEqual(stepsLeadTo(page, box.attribs.name ?? '', one), filled));
    return { fields, sent, button: label };
  }
  return undefined;
}

const pathOf = (url: string): string => url.replace(/\/?(?:[?#].*)?$/, '');

/** One form may wrap a whole page, so the button is the nearest one that says it searches, or else the nearest. */
function buttonFor(box: Element, own: Element[], controls: Controls): Element | undefined {
  const buttons = own.filter((field) => isButton(field) && ['submit', 'image'].includes(controlKindOf(field)));
  for (const above of ancestors(box)) {
    const near = buttons.filter((button) => [...ancestors(button)].includes(above));
    const searching = near.find((button) => controls.namesOf(button).some((name) => SEARCH.test(fold(name))));
    if (near.length > 0) return searching ?? near[0];
  }
  return undefined;
}

/**
 * The model that picks the form can be wrong, and a form that was sent cannot be called back. So one is never sent by a
 * button that says something else, and one that posts must itself say that it searches.
 */
function onlySearches(box: Element, button: Element | undefined, sent: Destination, controls: Controls): boolean {
  const says = (element: Element | undefined, words: RegExp) =>
    element !== undefined && controls.namesOf(element).some((name) => words.test(fold(name)));
  if (says(button, SEARCH)) return true;
  const marked = [box, ...ancestors(box)].some(({ attribs }) => attribs.role === 'search' || attribs.type === 'search');
  const searches = marked || says(box, SEARCH) || NAMED.search.test(new URL(sent.url).pathname.toLowerCase());
  const pressed = fold((button && controls.namesOf(button)[0]) ?? '');
  if ([LOGIN, MAIL].some((words) => words.test(pressed)) || (SENDING.test(pressed) && !searches)) return false;
  return !sent.post || searches || NAMED.query.test(box.attribs.name?.toLowerCase() ?? '');
}

/** A step finds its control by a name, which another form's may share. */
function stepsLeadTo(page: Page, field: string, label: string): Destination | undefined {
  try {
    return click({ page, label, entries: fill({ page, entries: {}, values: { [field]: 'a' } }).entries });
  } catch (error) {
    if (error instanceof SourceFailure) return undefined;
    throw error;
  }
}
