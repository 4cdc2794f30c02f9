import type { Document } from 'domhandler';
import { asUtf8 } from './decode.js';
import { isElement, ownText } from './dom/nodes.js';
import type { DocumentSurvey } from './dom/survey.js';
import { EmbeddedData } from './embedded/index.js';
import type { Styling } from './flow/flow.js';
import { markRegions } from './flow/regions.js';
import { linkEncodingOf } from './link-encoding.js';
import { PageMarkup } from './markup.js';
import type { Page, PageInput } from './page.js';

/** Completes a page from the boxes and groups that a renderer has placed. */
export function assemble(
  input: PageInput,
  document: Document,
  survey: DocumentSurvey,
  { boxes, groups }: Pick<Page, 'boxes' | 'groups'>,
  { source = () => asUtf8(input).toString('latin1'), styling }: { source?: () => string; styling?: Styling } = {},
): Page {
  if (groups.length > 0) markRegions(boxes, groups);
  const embedded = new EmbeddedData(survey);
  const html = document.children.find(isElement);
  const root = html?.attribs;
  const body = groups[0]?.node ?? html?.children.filter(isElement).find(({ name }) => name === 'body');
  const stated = [
    root?.lang,
    root?.['xml:lang'],
    body?.attribs.lang,
    embedded.meta.get('content-language')?.[0],
    input.contentLanguage,
  ];
  return {
    url: input.url,
    baseUrl: URL.parse(survey.base?.attribs.href ?? '', input.url)?.href ?? input.url,
    linkEncoding: linkEncodingOf(input),
    lang: stated.map(languageTag).find(Boolean),
    title: survey.title ? ownText(survey.title).replace(/\s+/g, ' ').trim() : '',
    boxes,
    groups,
    embedded,
    document,
    // The text of its images is not in the markup.
    markup: input.imageTexts ? undefined : new PageMarkup(survey, source, styling),
  };
}

/** Pages write `en_GB`, lists, and placeholders that were never filled in. */
function languageTag(stated: string | undefined): string | undefined {
  const tag = stated?.split(/[,;]/)[0]?.trim().replaceAll('_', '-');
  return tag && /^[a-z]{2,3}(?:-[a-z]{4})?(?:-[a-z]{2}|-\d{3})?(?![a-z\d])/i.exec(tag)?.[0];
}
