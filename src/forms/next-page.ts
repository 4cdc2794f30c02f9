import { type AnyNode, type Document, type Element, isTag } from 'domhandler';
import type { Next } from '../definition/model.js';
import { nextOptionOf } from '../extract/navigation/index.js';
import { walk } from '../extract/navigation/markup.js';
import { evaluateOnTree, parsePath } from '../lpath/index.js';
import type { ElementPosition, PageInput } from '../page/page.js';
import { fold, words } from '../values/fold.js';
import { Controls } from './controls.js';
import { type Destination, destinationOf } from './forms.js';
import { handlerOf } from './handlers.js';

export interface NextControls {
  /** Where the list goes on. */
  to?: Destination;
  /** The controls that only a script can work. One that is `bare` is a link to nowhere, with no sign of a script. */
  scripted: { label?: string; place?: ElementPosition; bare: boolean }[];
}

/** A page has a pager or two. */
const MOST_CONTROLS = 20;

/** Finds the controls that a template's `next` names, or with `auto` the likeliest. In a browser, scripts are left to run, and are not read. */
export function next(input: { page: PageInput & { url: string }; next: Next; inBrowser: boolean }): NextControls {
  const controls = new Controls(input.page);
  const { label, css, path } = input.next;
  const [item] = path ? evaluateOnTree(parsePath(path), controls.document) : [];
  const written = item && (item.attribute || /^https?:\/\/\S+$/.test(item.text)) && controls.resolve(item.text);
  if (written) return { to: { url: written }, scripted: [] };

  const selected = css ? controls.$(css).toArray() : item ? [item.node] : [];
  const found = label ? labelled(controls, label) : selected.flatMap((node) => controlAt(controls, node) ?? []);
  const named = waysOf(controls, found, input.inBrowser);
  if (named.to || named.scripted.length > 0 || !input.next.auto) return named;

  const { document, url, baseUrl, encoding } = controls;
  const option = nextOptionOf({ document, url, baseUrl, linkEncoding: encoding });
  if (option?.url) return { to: { url: option.url.href }, scripted: [] };
  const elements = option?.controls.map(({ element }) => element) ?? [];
  const { to, scripted } = waysOf(controls, elements, input.inBrowser);
  // Its name may be a picture, or one that a carousel's button has too, so it is pressed by its place.
  return {
    to,
    scripted: scripted.map((control) => ({ ...control, place: placeOf(elements[0] as Element, document) })),
  };
}

function placeOf(control: Element, document: Document): ElementPosition {
  const alike: Element[] = [];
  walk(document, (element) => {
    if (element.name === control.name) alike.push(element);
  });
  return { tag: control.name, index: alike.indexOf(control) };
}

function waysOf(controls: Controls, found: Element[], inBrowser: boolean): NextControls {
  const usable = found.filter((element) => !isSwitchedOff(controls, element)).slice(0, MOST_CONTROLS);
  const result: NextControls = { scripted: [] };
  for (const element of usable) {
    const to = destinationOf(controls, {}, element);
    const isLink = to && to.url === controls.resolve(element.attribs.href ?? '#') && !to.form;
    // A link to the page itself may only stand in for a script.
    const isStandIn =
      isLink &&
      to.url.split('#')[0] === controls.url &&
      (!element.attribs.href?.trim() || hasScript(controls, element));
    if (isLink && !isStandIn) result.to ??= to;
    else if (looksSwitchedOff(element) || (!to && isHidden(element))) continue;
    else if (to && !isStandIn && !(inBrowser && handlerOf(element))) result.to ??= to;
    else {
      const bare = isStandIn || (element.name === 'a' && !hasScript(controls, element));
      result.scripted.push({ label: controls.namesOf(element)[0], bare });
    }
  }
  return result;
}

/** A pager says "Next page" or "Next 20", while a longer name is a headline that happens to hold the word. */
const PAGER_WORDS = /^(\d+|page|pages|results|items|go|to|the|seite|pagina|strana)$/;

function labelled(controls: Controls, labels: string[]): Element[] {
  const fits = (name: string, label: string): boolean => {
    if (/^\/.+\/$/.test(label)) return new RegExp(label.slice(1, -1), 'iu').test(name);
    if (!fold(label)) return name === label.trim();
    const rest = ` ${fold(name)} `.replace(` ${fold(label)} `, ' ');
    return rest !== ` ${fold(name)} ` && words(rest).every((word) => PAGER_WORDS.test(word));
  };
  const clickable = [...controls.clickable, ...scriptedIn(controls, controls.$('body *').toArray())];
  const found = labels.flatMap((label) =>
    clickable.filter((element) => controls.namesOf(element).some((name) => fits(name, label))),
  );
  const marked = (element: Element) => Number(/\bnext\b/i.test(element.attribs.rel ?? ''));
  return found.sort((a, b) => marked(b) - marked(a));
}

const CONTROL = '[href], button, input';

/** The link or button that a selector names, lies within, or holds. */
function controlAt(controls: Controls, node: AnyNode): Element | undefined {
  const { $ } = controls;
  const found = $(node).closest(CONTROL).get(0) ?? $(node).find(CONTROL).get(0);
  if (found) return isTag(found) ? found : undefined;
  const near = [node, node.parent, ...$(node).find('*').toArray()];
  return scriptedIn(
    controls,
    near.filter((one): one is Element => one !== null && isTag(one)),
  )[0];
}

/** The elements that are neither links nor buttons, but that a script makes one of. */
const scriptedIn = (controls: Controls, elements: Element[]): Element[] =>
  elements.filter((element) => hasScript(controls, element) && isAlone(controls, element));

const isAlone = ({ $ }: Controls, element: Element): boolean =>
  $(element).closest(CONTROL).length === 0 && $(element).find('a[href], button, input').length === 0;

/** Attributes by which a script listens to an element, or learns where it leads. */
const SCRIPT_ATTRIBUTE = /click|^hx-(?:get|post)$|^data-(?:.*-)?(?:page|url|href|action|next|cursor|offset|idx)\b/;

function hasScript(controls: Controls, element: Element): boolean {
  const { id, role = '', href = '' } = element.attribs;
  const listens = Object.keys(element.attribs).some((name) => name !== 'onclick' && SCRIPT_ATTRIBUTE.test(name));
  if (listens || handlerOf(element) || /^(?:button|link)$/.test(role) || /^#.*\d/.test(href)) return true;
  return id !== undefined && controls.isNamedInScript(id);
}

/** On the last page, a pager often keeps its link and only greys it out. */
const isSwitchedOff = ({ $ }: Controls, element: Element): boolean =>
  $(element).closest('[disabled], [aria-disabled=true], .disabled').length > 0;

/** Weaker signs, which do not outweigh a link that leads somewhere: `is-disabled`, `aspNetDisabled`. */
function looksSwitchedOff(element: Element): boolean {
  const parent = element.parent && isTag(element.parent) && element.parent.name === 'li' ? element.parent : undefined;
  const classes = `${element.attribs.class ?? ''} ${parent?.attribs.class ?? ''}`;
  return /(?:disabled?|inactive)(?:\s|$)/i.test(classes);
}

const isHidden = ({ attribs }: Element): boolean =>
  'hidden' in attribs || /display\s*:\s*none/i.test(attribs.style ?? '');
