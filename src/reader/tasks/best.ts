import type { Element } from 'domhandler';
import { bestHit, mentions } from '../../data/naming.js';
import { Controls } from '../../forms/controls.js';
import { hitsOf, printedBy } from '../../forms/hits.js';
import { asMarkup } from '../../page/index.js';
import type { PageInput } from '../../page/page.js';

interface Asked {
  page: PageInput & { url: string };
  /** The query's arguments. */
  asked: string[];
}

/** Among the links that a template's `best` selects, the one that answers best. `named`: it shows an argument. */
export function best({ page, asked, css }: Asked & { css: string }): { url: string; named: boolean } | undefined {
  const controls = new Controls(page);
  const { $ } = controls;
  const links = $(css)
    .toArray()
    .flatMap((node) => $(node).closest('a[href]').get(0) ?? $(node).find('a[href]').get(0) ?? []);
  const found = bestHit(hitsOf(controls, links as Element[]), asked);
  return found && { url: found.hit.url, named: found.level > 0 };
}

/** Whether a page prints one of the arguments. */
export async function prints({ page, asked }: Asked): Promise<boolean> {
  const text = printedBy(new Controls(await asMarkup(page)).document);
  return asked.some((one) => mentions(text, one));
}
