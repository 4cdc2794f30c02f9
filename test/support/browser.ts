import { describe } from 'vitest';
import { findChromium, launchChromium } from '../../src/web/browser/chromium.js';

/** A suite that needs Chromium, and is skipped by name where there is none. */
export const describeWithBrowser = describe.skipIf(findChromium() === undefined);

/** A browser for a test to act the user in. It reaches only loopback. */
export const launchUsersBrowser = () =>
  launchChromium('The test', {
    args: [
      // Drawing the address bar's menus takes most of a new window's time. This replaces Playwright's own list,
      // which keeps Chromium from calling home, and so it must not be given without the rule below.
      '--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,HttpsUpgrades,PaintHolding',
      '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost',
      '--no-proxy-server',
    ],
  });
