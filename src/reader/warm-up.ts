import { type Page, parsePage } from '../page/index.js';
import { SAMPLER } from './sampler.js';

const ROUNDS = 3;

/** The engine forgets a shape of object, and the code compiled for it, once no object has it. */
const kept: Page[] = [];

/**
 * Shows the engine a little of everything. It optimises code for what that has met so far, and compiles it all over
 * again at each new kind of markup, which takes much of the time of a thread's first hundreds of pages.
 */
export function warmUp(): void {
  while (kept.length < ROUNDS) {
    const page = parsePage(SAMPLER);
    void page.embedded.things;
    kept.push(page);
  }
}
