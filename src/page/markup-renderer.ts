import { assemble } from './assemble.js';
import { isXmlDocument, parseDocument } from './dom/document.js';
import { putInPlace } from './dom/in-place.js';
import { surveyOf } from './dom/survey.js';
import { flow } from './flow/flow.js';
import { layOut } from './flow/layout.js';
import type { Page, PageInput } from './page.js';
import { Cascade } from './style/cascade.js';
import { ClassLists } from './style/class-lists.js';
import { PLAIN, type Style } from './style/style.js';

const XML_ELEMENT: Style = { ...PLAIN, display: 'block' };

/**
 * The default renderer. It estimates what a reader sees from the markup and the CSS in the page itself,
 * runs no script and loads nothing. Past a limit, it throws a `TOO_LARGE` failure.
 *
 * @example
 * parsePage({ body: '<p><b>Wind:</b> 5 mph' }).boxes[0].text; // 'Wind: 5 mph'
 */
export function parsePage(input: PageInput): Page {
  const document = parseDocument(input);
  const asSent = surveyOf(document);
  const survey = putInPlace(asSent) ? surveyOf(document) : asSent;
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
