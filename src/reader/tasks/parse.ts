import { parseReply } from '../../data/parse-reply.js';
import type { Json } from '../../definition/record.js';
import type { PageInput } from '../../page/page.js';
import { SourceFailure } from '../../support/status.js';

/** The value of a `let` that is a request: its JSON, XML or CSV, or else its text. */
export function parse(page: PageInput): Json {
  const parsed = parseReply(page);
  if (parsed.format === 'broken') throw new SourceFailure('NO_MATCH', parsed.problem);
  return parsed.value === undefined ? parsed.text.trim() : parsed.value;
}
