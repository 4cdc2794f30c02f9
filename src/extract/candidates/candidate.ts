import type { Json } from '../../definition/record.js';
import type { PrintedOver } from '../../locate/text/read-value.js';
import { type Span, textOf } from '../../locate/text/span.js';
import type { EmbeddedThing } from '../../locate/text/things.js';
import type { Beside } from '../labels/beside.js';
import type { Label } from '../labels/find-labels.js';

/** Something that could be a field's value, with the facts of how it was found. It has no score. */
export interface Candidate {
  /** The whole list, for a list field. Null when a label was found with nothing readable beside it. */
  value: Json;
  text: string;
  /** Where the value is printed; embedded data has no place. */
  spans: Span[];
  /** How it was found, as evidence names that. */
  locator: string;
  /** What evidence shows as its label. */
  label: { text: string; span?: Span } | undefined;
  /** From 0 to 1: see `FoundValue.fit`. */
  fit: number;
  labelled: Labelled | undefined;
  stated: Stated | undefined;
  series: Series | undefined;
  /** For a taught field: each clue that points here, with 1 divided by the number of places that it points at. */
  clues: Map<string, number> | undefined;
}

/** It stands beside a label. */
export interface Labelled {
  label: Label;
  place: Beside;
  /** The label is its record's, and not its own: "From: LHR". */
  isOfRecord: boolean;
  /** 0 for the first or plainest reading of the place. */
  order: number;
  /** How many words stand between the label and it. */
  gap: number;
  /** Everything that was read beside the same label. */
  fellows: Candidate[];
}

/** The page states it for programs. */
export interface Stated {
  source: 'thing' | 'meta' | 'state' | 'address' | 'title';
  thing?: EmbeddedThing;
  /** The field's `schemaOrg` asks for the property; the glossary has it; or it is only named alike. */
  by: 'asked' | 'glossary' | 'name';
  /** The property's place among those that were sought, and how many names its path has. */
  rank: number;
  depth: number;
  /** Its place among the property's different values, and their number. */
  order: number;
  count: number;
}

/** It is a list whose items each have an element or a line. */
export interface Series {
  /** The label that it comes under. */
  heading?: Label;
  /** How many members of its slot were left out as subheadings: for their look, and for their words alone. */
  subheadings: number;
  byWords: number;
  /** How many of the slot's members lie outside it. */
  outside: number;
  /** The tag of its items, and of the element that holds the first. */
  tag: string;
  holder: string;
  texts: string[];
}

/** Every candidate is made here, so that all have the same keys. */
export function candidateOf(given: Pick<Candidate, 'value' | 'text' | 'locator'> & Partial<Candidate>): Candidate {
  const { value, text, locator, spans = [], fit = 1, label, labelled, stated, series, clues } = given;
  return { value, text, spans, locator, label, fit, labelled, stated, series, clues };
}

export function printedAs(locator: string, { value, spans, fit }: PrintedOver): Candidate {
  const text =
    spans.length === 1 ? textOf(spans[0] as Span) : spans.map(textOf).join(Array.isArray(value) ? ', ' : ' ');
  return candidateOf({ value, text, spans, fit, locator });
}
