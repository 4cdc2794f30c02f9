// Small pages that are both the reader's tests and examples for fitting it.
import type { Case } from '../case.js';
import { asSeen } from './as-seen.js';
import { embedded } from './embedded.js';
import { flightLayouts } from './flight-layouts.js';
import { gate } from './gate.js';
import { jobLayouts } from './job-layouts.js';
import { labels } from './labels.js';
import { layouts } from './layouts.js';
import { lists } from './lists.js';
import { mistakable } from './mistakable.js';
import { nested } from './nested.js';
import { prominent } from './prominent.js';
import { sameThing } from './same-thing.js';
import { scorer } from './scorer.js';
import { sections } from './sections.js';
import { selectors } from './selectors.js';
import { shippedTypes } from './shipped-types.js';
import { subject } from './subject.js';
import { timeStamps } from './time-stamps.js';
import { weatherLayouts } from './weather-layouts.js';

export const examples: Record<string, Case[]> = {
  'as-seen': asSeen,
  embedded,
  'flight-layouts': flightLayouts,
  gate,
  'job-layouts': jobLayouts,
  labels,
  layouts,
  lists,
  mistakable,
  nested,
  prominent,
  'same-thing': sameThing,
  scorer,
  sections,
  selectors,
  'shipped-types': shippedTypes,
  subject,
  'time-stamps': timeStamps,
  'weather-layouts': weatherLayouts,
};
