import { accessSync, constants, statSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import type { Browser, LaunchOptions } from 'playwright-core';
import { messageOf, UsageError } from '../../support/errors.js';
import { loadOptional } from '../../support/optional.js';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome', 'chrome.exe'];

/** Keeps Chromium from calling home. */
const QUIET = [
  '--disable-gpu',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
];

/** The program that `SEMOLE_CHROMIUM` names, else the first on `PATH`. */
export function findChromium({ SEMOLE_CHROMIUM: named, PATH = '' } = process.env): string | undefined {
  const onPath = (name: string) =>
    PATH.split(delimiter)
      .filter(Boolean)
      .map((folder) => join(folder, name));
  return (named ? [named, ...onPath(named)] : NAMES.flatMap(onPath)).find(isProgram);
}

/** Starts Chromium, or throws a `UsageError` that says what `feature` lacks. */
export async function launchChromium(feature: string, options: LaunchOptions = {}): Promise<Browser> {
  const executablePath = findChromium();
  if (!executablePath) throw new UsageError(whyNone(feature), 'MISSING_BROWSER');
  const { chromium } = await loadOptional(feature, ['playwright-core'], () => import('playwright-core'));
  const launch = (chromiumSandbox: boolean) =>
    chromium.launch({
      executablePath,
      chromiumSandbox,
      // Signals are the program's business. Chromium ends by itself when its pipe to us closes.
      handleSIGINT: false,
      handleSIGTERM: false,
      handleSIGHUP: false,
      ...options,
      args: [...QUIET, ...(options.args ?? [])],
    });
  try {
    // Chromium's sandbox cannot start as root, nor in most containers.
    return await (process.getuid?.() === 0 ? launch(false) : launch(true).catch(() => launch(false)));
  } catch (error) {
    const [reason] = messageOf(error).split('\n');
    throw new UsageError(`Chromium at ${executablePath} could not be started: ${reason}`, 'MISSING_BROWSER');
  }
}

function whyNone(feature: string): string {
  const named = process.env.SEMOLE_CHROMIUM;
  return named
    ? `${feature} needs Chromium, but SEMOLE_CHROMIUM names "${named}", which is not a program.`
    : `${feature} needs Chromium, and there is none on PATH. Install it, or set SEMOLE_CHROMIUM to its path.`;
}

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}
