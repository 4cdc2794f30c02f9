import { SourceFailure } from '../support/status.js';
import type { Driver } from '../web/driver.js';
import type { Session, Web } from '../web/index.js';

export async function openDriver(_web: Web, _session: Session): Promise<Driver> {
  throw new SourceFailure('TEMPLATE_ERROR', '"render: browser" is not available.');
}
