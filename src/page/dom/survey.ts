import type { Document, Element, ParentNode } from 'domhandler';
import type { Token } from 'parse5';
import { checkLimit, PAGE_LIMITS } from '../limits.js';
import { attributeOf, attributesOf } from './element.js';
import { firstChildOf, isElement } from './nodes.js';

/** What must be known of the whole document before any of it is rendered, gathered in one walk. */
export interface DocumentSurvey {
  title: Element | undefined;
  base: Element | undefined;
  metas: Element[];
  scripts: Element[];
  sheets: Element[];
  templates: Element[];
  /** Those that open a microdata or RDFa thing. */
  scopes: Element[];
  /** Every `class` attribute, and every `id`. */
  classLists: Set<string>;
  ids: Map<string, Element>;
  /** The ids that some link or button opens. */
  targets: Set<string>;
}

export function surveyOf(document: Document): DocumentSurvey {
  const survey: DocumentSurvey = {
    title: undefined,
    base: undefined,
    metas: [],
    scripts: [],
    sheets: [],
    templates: [],
    scopes: [],
    classLists: new Set(),
    ids: new Map(),
    targets: new Set(),
  };
  visit(document, survey, 0);
  return survey;
}

function visit(parent: ParentNode, survey: DocumentSurvey, depth: number): void {
  // Repairing misnested tags can leave a tree deeper than the parser ever was.
  checkLimit(PAGE_LIMITS.depth, depth);
  for (let node = firstChildOf(parent); node; node = node.next) {
    if (!isElement(node)) continue;
    noteAttributes(node, survey);
    noteTag(node, survey);
    if (node.children.length > 0) visit(node, survey, depth + 1);
  }
}

function noteAttributes(element: Element, survey: DocumentSurvey): void {
  const attributes = attributesOf(element);
  for (let index = 0; index < attributes.length; index++) {
    const { name, value } = attributes[index] as Token.Attribute;
    switch (name) {
      case 'class':
        survey.classLists.add(value);
        break;
      case 'id':
        survey.ids.set(value, element);
        break;
      case 'itemscope':
      case 'typeof':
        survey.scopes.push(element);
        break;
      case 'href':
      case 'data-target':
      case 'data-bs-target':
        if (value.startsWith('#')) survey.targets.add(value.slice(1));
        break;
      case 'aria-controls':
        for (const id of value.split(' ')) survey.targets.add(id);
    }
  }
}

function noteTag(element: Element, survey: DocumentSurvey): void {
  switch (element.name) {
    case 'meta':
      survey.metas.push(element);
      break;
    case 'script':
      survey.scripts.push(element);
      break;
    case 'style':
      survey.sheets.push(element);
      break;
    case 'template':
      survey.templates.push(element);
      break;
    case 'title':
      if (!element.namespace?.endsWith('svg')) survey.title ??= element;
      break;
    case 'base':
      if (attributeOf(element, 'href')) survey.base ??= element;
  }
}
