// Fields with `stated: true`, such as a page's picture or address: many things on a page could pass for them.
import type { ValueField } from '../../definition/model.js';
import { once, type PageContext } from '../../locate/context.js';
import { meaningOf, wantsProse } from '../../locate/text/meaning.js';
import { likenessToSubject } from '../../locate/text/subject.js';
import { type Candidate, candidateOf } from '../candidates/candidate.js';
import { stated } from '../candidates/stated.js';
import type { Target } from '../candidates/target.js';
import { isWholeLabel } from '../labels/find-labels.js';
import { type Choice, LEAST_CONFIDENCE, UNRANKED } from './choose.js';

/** A site may give all of its pages one description or picture in their `<meta>`. */
const IN_META = 0.7;
/** From this likeness, a name or a picture's text is that of the page's subject. */
const SAME_NAME = 0.4;
/** On a page with no more pictures than this, the one that was chosen needs no text. */
const FEW_PICTURES = 3;

/** What the page states about its own thing; else what is printed, if that is sure; else what its `<meta>` says. */
export function statedFirst(target: Target, printed: Choice, context: PageContext): Choice {
  const { field } = target;
  const all = stated(target, context).filter((candidate) => candidate.value !== null && !isStandIn(field, candidate));
  const isLabelled = hasLabel(printed.candidate);
  const { url } = context.page;
  const isOwnUrl = field.is === 'Url' && meaningOf(field, context).ids[0] === 'link';
  if (isOwnUrl && url && !isLabelled)
    return { candidate: candidateOf({ value: url, text: url, locator: 'url' }), confidence: UNRANKED };
  const ofThing = all.find((candidate) => isOfOwnThing(candidate, target));
  if (ofThing && !(field.is === 'Url' && isLabelled)) return { candidate: ofThing, confidence: UNRANKED };
  if (printed.candidate && printed.confidence >= LEAST_CONFIDENCE && isBelievable(field, printed.candidate, context))
    return printed;
  // The model has weighed the <meta> of other fields well, but was fitted on no pictures or descriptions.
  const takesMeta = field.is === 'Image' || field.is === 'Url' || wantsProse(field, context);
  const inMeta = takesMeta && all.find(({ stated }) => stated?.source === 'meta');
  if (inMeta) return { candidate: inMeta, confidence: IN_META };
  return printed.candidate ? { reason: 'AMBIGUOUS', closest: printed.candidate } : printed;
}

const hasLabel = (candidate?: Candidate) => candidate?.labelled !== undefined && isWholeLabel(candidate.labelled.label);

/** A site's logo stands in for a picture, and the address of a profile for a name. */
function isStandIn({ is, name }: ValueField, { value }: Candidate): boolean {
  if (is === 'Image') return !/logo/i.test(name) && /logo/i.test(JSON.stringify(value));
  return is === 'Text' && [value].flat().every((item) => /^https?:\/\/\S+$/.test(String(item)));
}

function isBelievable(field: ValueField, candidate: Candidate, context: PageContext): boolean {
  const { is } = field;
  if (isStandIn(field, candidate)) return false;
  const { text, spans, locator } = candidate;
  if (is === 'Url') return hasLabel(candidate);
  if (is === 'Image')
    return spans.length > 0 && (likenessToSubject(text, context) >= SAME_NAME || picturesOn(context) <= FEW_PICTURES);
  // Several lines with no label are as often the whole of a short page.
  return locator !== 'prominent' || spans.length === 1;
}

function isOfOwnThing({ stated }: Candidate, { via }: Target): boolean {
  if (!stated?.thing || stated.depth > via.length + 1) return false;
  const { ofType, isIncidental, isHere, likeness, peers } = stated.thing;
  if (ofType && peers.length === 1) return likeness !== 0 || !isIncidental;
  return !isIncidental && !/^Web(?:Site|Page)$/.test(stated.thing.kind) && (isHere || (likeness ?? 0) > 0.7);
}

const picturesOn = once(
  ({ page }) => new Set(page.boxes.flatMap(({ runs }) => runs.flatMap(({ image }) => image ?? []))).size,
);
