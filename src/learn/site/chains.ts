// Selectors that find an element's like on the site's other pages.
import type { Element } from 'domhandler';
import type { PageContext } from '../../locate/context.js';
import { elementsOf, markupOf } from '../../locate/slots/places.js';
import { ancestors } from '../../lpath/tree.js';
import { classesOf, idOf } from '../../page/dom/element.js';
import { isElement } from '../../page/dom/nodes.js';
import { type CssTest, cssTestsOf } from '../selectors.js';

/** A selector, with how much is lost by using it in place of the strictest. */
export interface Chain {
  css: string;
  cost: number;
}

const LONGEST_CHAIN = 5;
/** So many ancestors are searched for one with a name. */
const REACH = 14;

/** Makes selectors of the classes and ids that the most pages have. */
export class Chains {
  readonly #pagesWith = new Map<string, number>();
  readonly #cssTests = new Map<Element, string[]>();

  constructor(contexts: PageContext[]) {
    for (const context of contexts) {
      const names = new Set<string>();
      for (const element of markupOf(context).select('*', context.page.document)) {
        const id = idOf(element);
        if (id) names.add(`${element.name}#${id}`);
        for (const name of classesOf(element)?.match(/\S+/g) ?? []) names.add(`${element.name}.${name}`);
      }
      for (const name of names) this.#pagesWith.set(name, (this.#pagesWith.get(name) ?? 0) + 1);
    }
  }

  /** Ways to write one element: by its commonest name, by its next, and by its tag alone. */
  stepsOf(element: Element): string[] {
    const known = this.#cssTests.get(element);
    if (known) return known;
    const all = cssTestsOf(element, { secrets: [] });
    const tag = all.find(({ attribute }) => !attribute)?.css ?? '*';
    const pagesWith = ({ css }: CssTest) => (css.startsWith('[') ? Infinity : (this.#pagesWith.get(tag + css) ?? 0));
    const lasting = all.filter((cssTest) => cssTest.attribute && pagesWith(cssTest) > 1);
    const [commonest] = lasting.toSorted((a, b) => Math.sign(pagesWith(b) - pagesWith(a)) || 0);
    const cssTests = [commonest, lasting.find((cssTest) => cssTest !== commonest)];
    const steps = [...cssTests.flatMap((cssTest) => (cssTest ? tag + cssTest.css : [])), tag];
    this.#cssTests.set(element, steps);
    return steps;
  }

  /**
   * The first starts at the nearest ancestor that its page has only one of. Where a strict selector fails, the page is
   * only read in full, while a loose one may mislead.
   */
  to(element: Element, context: PageContext): Chain[] {
    const above = [...ancestors(element)].filter(({ name }) => name !== 'html' && name !== 'body').slice(0, REACH);
    const stepOf = (node: Element) => this.stepsOf(node)[0] as string;
    const named = above.filter((node) => this.stepsOf(node).length > 1);
    const only = named.find((node) => elementsOf({ css: stepOf(node) }, context.page.document, context).length === 1);
    const reach = only ? above.indexOf(only) + 2 : Infinity;
    const start = only ?? named.at(-1);
    const isAlone = !start && this.stepsOf(element).length > 1;
    const line = [element, ...above].slice(0, isAlone ? 1 : reach <= LONGEST_CHAIN ? reach : LONGEST_CHAIN - 2);
    const steps = line.map(stepOf);
    const from = start && !line.includes(start) ? `${stepOf(start)} ` : '';
    const joined = (all: string[]) => from + all.toReversed().join(' > ');
    const [own = '', ...others] = this.stepsOf(element);
    const counted = line.flatMap((node, at) => (this.#hasTwin(node) ? at : []));
    const withCounts = (levels: number[]) =>
      joined(steps.map((step, at) => (levels.includes(at) ? step + positionOf(line[at] as Element) : step)));
    const chains = [
      { css: joined(steps), cost: 0 },
      ...others.map((step) => ({ css: joined(steps.with(0, step)), cost: 0.3 })),
      ...line.slice(1, 3).flatMap((node, at) => {
        const [, second, third] = this.stepsOf(node);
        return second && third ? { css: joined(steps.with(at + 1, second)), cost: 0.3 } : [];
      }),
      { css: steps.slice(0, 2).reverse().join(' > '), cost: 0.7 },
      ...[...named.slice(0, 2), start ?? []].flat().map((node) => ({ css: `${stepOf(node)} ${own}`, cost: 0.6 })),
      { css: own, cost: 0.9 },
      ...counted.slice(0, 3).map((level) => ({ css: withCounts([level]), cost: 1.5 })),
      ...(counted.length > 1 ? [{ css: withCounts(counted), cost: 1.7 }] : []),
    ];
    return chains.filter(({ css }, at) => chains.findIndex((other) => other.css === css) === at);
  }

  #hasTwin(element: Element): boolean {
    const [own, ...others] = this.stepsOf(element);
    return sameTagged(element).some(
      (other) => other !== element && (others.length === 0 || this.stepsOf(other)[0] === own),
    );
  }
}

const sameTagged = (element: Element): Element[] =>
  (element.parent?.children ?? []).filter(isElement).filter(({ name }) => name === element.name);

const positionOf = (element: Element) => `:nth-of-type(${sameTagged(element).indexOf(element) + 1})`;
