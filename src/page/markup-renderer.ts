import type { Document } from 'domhandler';
import { assemble } from './assemble.js';
import { htmlSourceOf, isXmlDocument, parseDocument } from './dom/document.js';
import type { Excerpter } from './dom/excerpt.js';
import { parseHtml } from './dom/html.js';
import { putInPlace } from './dom/in-place.js';
import { type DocumentSurvey, surveyOf } from './dom/survey.js';
import { flow } from './flow/flow.js';
import { layOut } from './flow/layout.js';
import type { Page, PageInput } from './page.js';
import { Cascade } from './style/cascade.js';
import { ClassLists } from './style/class-lists.js';
import { PLAIN_STYLE, type Style } from './style/style.js';

const XML_ELEMENT: Style = { ...PLAIN_STYLE, display: 'block' };

/**
 * The default renderer. It estimates what a reader sees from the markup and the CSS in the page itself,
 * runs no script and loads nothing. Past a limit, it throws a `TOO_LARGE` failure.
 *
 * @example
 * parsePage({ body: '<p><b>Wind:</b> 5 mph' }).boxes[0].text; // 'Wind: 5 mph'
 */
export function parsePage(input: PageInput): Page {
  return render(parseMarkup(input));
}

/** A page that is parsed, and not yet styled or laid out. */
export interface ParsedMarkup {
  input: PageInput;
  document: Document;
  survey: DocumentSurvey;
  /** All of its source, when `document` is only an excerpt. */
  source?: string;
}

export function parseMarkup(input: PageInput): ParsedMarkup {
  const document = parseDocument(input);
  const asSent = surveyOf(document);
  return { input, document, survey: putInPlace(asSent) ? surveyOf(document) : asSent };
}

/** Only what an excerpter keeps of an HTML page. */
export function parseExcerpt(input: PageInput, excerpter: Excerpter): ParsedMarkup | undefined {
  const source = htmlSourceOf(input);
  const excerpt = source && excerpter.cut(source);
  if (!excerpt) return undefined;
  const document = parseHtml(excerpt);
  const survey = surveyOf(document);
  // What stands in for a template may be sent anywhere in the page.
  return survey.templates.length > 0 ? undefined : { input, document, survey, source };
}

/** The page without its boxes: all that is known of it from the markup alone. */
export const barePage = ({ input, document, survey, source }: ParsedMarkup): Page =>
  assemble(input, document, survey, { boxes: [], groups: [] }, source ? { source: () => source } : {});

export function render({ input, document, survey }: ParsedMarkup): Page {
  const classLists = new ClassLists(survey.classLists);
  const cascade = isXmlDocument(document) ? undefined : new Cascade(survey, classLists);
  const built = flow(document, {
    styleOf: (element, classList) => cascade?.styleOf(element, classList) ?? XML_ELEMENT,
    classLists,
    targets: survey.targets,
    imageTexts: input.imageTexts,
    complete: false,
  });
  layOut(built.root);
  return assemble(input, document, survey, built);
}
