// What a context knows of the model that ranks candidates. The fitted one is in extract/model/.

/** What is ranked: a field's values, a taught field's, its slots and their columns, the lists on a page, a list's columns, whole pages, links to a next page, and search boxes. */
export type RankerName = 'value' | 'taught' | 'slot' | 'column' | 'list' | 'cell' | 'page' | 'next' | 'search';

/** One choice among some options, each with its row of features. "None of them" is always an option too. */
export interface RankerQuestion<Option = unknown> {
  ranker: RankerName;
  /** The dotted path of the field that is asked about. */
  path: string;
  features: readonly FeatureName[];
  options: readonly Option[];
  rows: readonly Float32Array[];
}

export interface FeatureName {
  name: string;
  /** 1 when more of it can only speak for an option, -1 when only against, and otherwise 0. */
  direction: number;
}

export interface Model {
  /** For each option, the chance that it is right. What is left of 1 is the chance that none is. */
  rank(question: RankerQuestion): number[];
}
