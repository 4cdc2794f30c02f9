import type { ElementPosition, PageInput } from '../page/page.js';
import type { Reply, WebRequest, WebSession } from './exchange.js';

/** The page that a driver is on. Its `body` is markup in which links and forms can be found. */
export interface LoadedPage extends Reply {
  /** What the reader is given in place of `body`: a browser's snapshot. */
  rendered?: Pick<PageInput, 'body' | 'renderer'>;
  /** For a template with a `capture`: the reply that is read in the page's place. */
  captured?: Reply;
}

/**
 * Does what a template's `steps` say, over plain HTTP or in a browser. Every request goes through the run's session.
 * An error status is a page like any other; a step that cannot be done throws a `SourceFailure`.
 */
export interface Driver {
  open(request: WebRequest): Promise<void>;
  /** Each key is a control's label or name. */
  fill(values: Record<string, string>): Promise<void>;
  /** A link or a button, by its text or name. A browser takes the one at `place`, if that is given. */
  click(text: string, place?: ElementPosition): Promise<void>;
  /** For so many milliseconds, or until the page shows a text. */
  wait(until: number | string): Promise<void>;
  page(): Promise<LoadedPage>;
  /** Adds the reply to the page's last request that fits the glob with which a browser was opened, if it was. */
  withCapture?(shown: LoadedPage): Promise<LoadedPage>;
  close(): Promise<void>;
}

/** One sequence of pages. A run's tabs share its cookies. */
export interface Tab {
  session: WebSession;
  driver: Driver;
  /** It runs the pages' scripts. */
  scripted: boolean;
}
