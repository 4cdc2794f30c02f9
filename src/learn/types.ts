// What learning takes, and what it gives.
import type { Model } from '../locate/ranker.js';
import type { Page } from '../page/page.js';
import type { ValueTypes } from '../values/value-type.js';
import type { ExampleValues } from './examples.js';

/** A page, and what should be read from it. */
export interface TaughtPage {
  page: Page;
  now: Date;
  /** One record, or some of the records of a page that lists many. Pages without any teach themselves. */
  values?: ExampleValues | ExampleValues[];
}

export interface LearnOptions {
  values: ValueTypes;
  locale?: string;
  timezone?: string;
  /** The page lists many records, though only one is shown. */
  list?: boolean;
  /** Stands in for the shipped model, while one is being fitted. */
  model?: Model;
}

/** A site template in the YAML's shape, with no request. */
export interface LearnedTemplate {
  type: string;
  /** For values that are only in the pages' state. */
  data?: string;
  items?: { css?: string; path?: string };
  fields: LearnedFields;
}

export interface Learned {
  template: LearnedTemplate;
  /** The examples are of pages that list many records. */
  list: boolean;
  /** What was learned less well than it was shown. */
  warnings: string[];
}

/** A template's `fields`, as they are written. */
export type LearnedFields = Record<string, Record<string, unknown>>;
