import type { Document, Element, ParentNode } from 'domhandler';
import { checkLimit, PAGE_LIMITS } from '../limits.js';
import { isElement } from './nodes.js';

/** What must be known of the whole document before any of it is rendered, gathered in one walk. */
export interface Survey {
  title?: Element;
  base?: Element;
  metas: Element[];
  scripts: Element[];
  sheets: Element[];
  /** Those that open a microdata or RDFa thing. */
  scopes: Element[];
  /** Every `class` attribute, and every `id`. */
  classLists: string[];
  ids: Map<string, Element>;
  /** The ids that some link or button opens. */
  targets: Set<string>;
}

export function surveyOf(document: Document): Survey {
  const survey: Survey = {
    metas: [],
    scripts: [],
    sheets: [],
    scopes: [],
    classLists: [],
    ids: new Map(),
    targets: new Set(),
  };
  visit(document, survey, 0);
  return survey;
}

function visit(parent: ParentNode, survey: Survey, depth: number): void {
  // Repairing misnested tags can leave a tree deeper than the parser ever was.
  checkLimit(PAGE_LIMITS.depth, depth);
  for (const node of parent.children) {
    if (!isElement(node)) continue;
    noteAttributes(node, survey);
    noteTag(node, survey);
    if (node.children.length > 0) visit(node, survey, depth + 1);
  }
}

function noteAttributes(element: Element, survey: Survey): void {
  for (const { name, value } of element.attributes) {
    switch (name) {
      case 'class':
        survey.classLists.push(value);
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
        if (value[0] === '#') survey.targets.add(value.slice(1));
        break;
      case 'aria-controls':
        for (const id of value.split(' ')) survey.targets.add(id);
    }
  }
}

function noteTag(element: Element, survey: Survey): void {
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
    case 'title':
      if (!element.namespace?.endsWith('svg')) survey.title ??= element;
      break;
    case 'base':
      if (element.attribs.href) survey.base ??= element;
  }
}
