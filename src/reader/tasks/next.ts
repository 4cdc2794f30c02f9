import { type AnyNode, type Element, isTag } from 'domhandler';
import type { Next } from '../../definition/model.js';
import { evaluate, parsePath } from '../../lpath/index.js';
import type { PageInput } from '../../page/page.js';
import { fold, words } from '../../values/fold.js';
import { Controls } from '../controls/controls.js';
import { type Destination, destinationOf } from '../controls/forms.js';

/** Where a list goes on. A control that only a script can work is given by its `label`. */
export function next(input: {
  page: PageInput & { url: string };
  next: Next;
}): Destination | { label: string } | undefined {
  const controls = new Controls(input.page);
  const { label, css, path } = input.next;
  const [item] = path ? evaluate(parsePath(path), controls.document) : [];
  const written = item && (item.attribute || /^https?:\/\/\S+$/.test(item.text)) && controls.resolve(item.text);
  if (written) return { url: written };

  const selected = css ? controls.$(css).toArray() : item ? [item.node] : [];
  const found = label ? labelled(controls, label) : selected.flatMap((node) => controlAt(controls, node) ?? []);
  const usable = found.filter((element) => !isSwitchedOff(controls, element));
  const destination = usable.map((element) => destinationOf(controls, {}, element)).find(Boolean);
  const [name] = usable.flatMap((element) => controls.namesOf(element));
  return destination ?? (name ? { label: name } : undefined);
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
  const { clickable } = controls;
  const found = labels.flatMap((label) =>
    clickable.filter((element) => controls.namesOf(element).some((name) => fits(name, label))),
  );
  const marked = (element: Element) => Number(/\bnext\b/i.test(element.attribs.rel ?? ''));
  return found.sort((a, b) => marked(b) - marked(a));
}

/** The link or button that a selector names, lies within, or holds. */
function controlAt({ $ }: Controls, node: AnyNode): Element | undefined {
  const control = '[href], button, input';
  const found = $(node).closest(control).get(0) ?? $(node).find(control).get(0);
  return found && isTag(found) ? found : undefined;
}

/** On the last page, a pager often keeps its link and only greys it out. */
const isSwitchedOff = ({ $ }: Controls, element: Element): boolean =>
  $(element).closest('[disabled], [aria-disabled=true], .disabled').length > 0;
