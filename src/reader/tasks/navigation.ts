import { type Navigation, navigationOf, type ParsedPage } from '../../extract/navigation/index.js';
import { surveyOf } from '../../page/dom/survey.js';
import { parseDocument } from '../../page/index.js';
import { linkEncodingOf } from '../../page/link-encoding.js';
import type { PageInput } from '../../page/page.js';

/** A page's next page and its search form. */
export const navigation = ({ page }: { page: PageInput }): Navigation => navigationOf(parsed(page));

function parsed(input: PageInput): ParsedPage {
  const document = parseDocument(input);
  const baseUrl = URL.parse(surveyOf(document).base?.attribs.href ?? '', input.url)?.href;
  return { document, url: input.url, baseUrl, linkEncoding: linkEncodingOf(input) };
}
