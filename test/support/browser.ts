import { describe } from 'vitest';
import { findChromium } from '../../src/web/browser/chromium.js';

/** A suite that needs Chromium, and is skipped by name where there is none. */
export const describeWithBrowser = describe.skipIf(findChromium() === undefined);
