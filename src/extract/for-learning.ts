// All that learn/ may use of extract/. What the two share that needs no ranking is in locate/.
// Nothing but learn/ imports this file, so reading a page never loads it.

// biome-ignore-all assist/source/organizeImports: the exports are grouped by their use.

// Reading a whole page, to see what the reader finds with no template or with the one just learned.
export { createContext, type ReadingOptions, extract, readPage } from './index.js';
export { whyNotOfType } from './records/fits-type.js';
export { choiceOf, choicesIn, type PlacedReading, toReading } from './records/reading.js';
export { listsIn } from './records/record.js';

// Choosing among the candidates for one field.
export type { Candidate } from './candidates/candidate.js';
export { type Target, targetsOf } from './candidates/target.js';
export { type Choice, type Choices, confidenceOf, LEAST_CONFIDENCE, sayTheSame } from './records/choose.js';
export { chooseAlone } from './records/values.js';

// Trying a clue or a slot just as the reader will apply it.
export { distinctTexts, unitsOfShape } from './candidates/taught.js';
export { type AtSlot, readSlot, statedAs } from './known/read-slot.js';
export { signsOf } from './known/signs.js';

// Telling a value from a label, a button or boilerplate.
export { isPlainlyLabelled } from './candidates/labelled.js';
export { isSiteWide } from './features/place.js';
export { inOtherNumber } from './labels/forms.js';
export { isAction } from './labels/read-words.js';

// Reading a page's state by the names of its keys.
export { currencyNear } from './keyed/amounts.js';
export { rankOf } from './keyed/names.js';
export { objectsIn } from './keyed/objects.js';
export { recordAt } from './keyed/record.js';
export { isShell } from './keyed/subject.js';
