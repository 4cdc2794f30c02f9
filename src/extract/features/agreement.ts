// How a candidate stands to the field's other candidates.
import type { Json } from '../../definition/record.js';
import { type PageContext, takesAnyText, valueTypeOf } from '../../locate/context.js';
import { keyOf } from '../../locate/text/page-text.js';
import { runAt } from '../../locate/text/span.js';
import { subjectOf } from '../../locate/text/subject.js';
import { append } from '../../support/lists.js';
import type { Candidate } from '../candidates/candidate.js';
import { isPlainlyLabelled } from '../candidates/labelled.js';
import type { Target } from '../candidates/target.js';
import { isMarked } from '../labels/caption.js';
import { isWholeLabel } from '../labels/find-labels.js';
import { type CandidateOption, con, family, pro } from './feature.js';

/** What some candidates have between them. */
class Support {
  places = 0;
  labelled = false;
  plain = false;
  named = false;
  thing = false;
  ofType = false;
  meta = false;
  address = false;
  /** Its place among the field's different printed values, in reading order. */
  order = 0;

  add(candidate: Candidate): void {
    const { spans, labelled, stated, locator } = candidate;
    this.places += Math.min(1, spans.length);
    this.labelled ||= labelled !== undefined && !labelled.label.inProse && labelled.order === 0;
    this.plain ||= isPlainlyLabelled(candidate);
    this.named ||= locator === 'hint';
    this.thing ||= stated?.source === 'thing' && stated.by !== 'name';
    this.ofType ||= stated?.thing?.ofType === true && stated.by !== 'name';
    this.meta ||= stated?.source === 'meta';
    this.address ||= stated?.source === 'address';
  }
}

/** One field's candidates, gathered by value and by look. */
export class Agreement {
  readonly all = new Support();
  readonly byValue = new Map<string, Support>();
  readonly keys = new Map<Candidate, string>();
  /** The printed candidates that are set alike, in reading order. */
  readonly alike = new Map<Candidate, Candidate[]>();
  /** The printed candidates from the page's subject on, one for each line, and the largest type among all. */
  readonly lines: number[] = [];
  largest = 0;
  /** The most items that any has. */
  mostItems = 1;
  readonly plainKeys = new Set<string>();
  /** A whole, marked caption has nothing beside it, or something that is no such value. */
  readonly blank: boolean;
  readonly unreadable: boolean;

  constructor(
    readonly candidates: Candidate[],
    unread: Candidate[],
    { field }: Target,
    context: PageContext,
  ) {
    const type = valueTypeOf(field, context);
    const keyOfItem = (item: Json) => (takesAnyText(field) ? keyOf(String(item).slice(0, 200)) : type.key(item));
    const subject = subjectOf(context)?.index ?? 0;
    const byLook = new Map<string, Candidate[]>();
    for (const candidate of candidates.toSorted(inReadingOrder)) {
      const { value, spans, labelled } = candidate;
      const key = Array.isArray(value)
        ? `${keyOfItem(value[0] ?? '')} ${value.length > 3 ? value.length : ''}`
        : keyOfItem(value);
      const support = this.byValue.get(key) ?? Object.assign(new Support(), { order: this.byValue.size });
      this.byValue.set(key, support);
      this.keys.set(candidate, key);
      support.add(candidate);
      this.all.add(candidate);
      if (isPlainlyLabelled(candidate)) this.plainKeys.add(key);
      const [span] = spans;
      if (Array.isArray(value)) this.mostItems = Math.max(this.mostItems, value.length);
      if (span) this.largest = Math.max(this.largest, runAt(span.box, span.start).size);
      if (span && span.box.index >= subject && span.box.index !== this.lines.at(-1)) this.lines.push(span.box.index);
      if (span && !labelled?.order)
        append(
          byLook,
          `${span.box.group.look} ${span.box.group.depth} ${runAt(span.box, span.start).hints} ${labelled?.label.text}`,
          candidate,
        );
    }
    for (const alike of byLook.values()) {
      const firsts = alike.filter(({ spans }, at) => spans[0]?.box !== alike[at - 1]?.spans[0]?.box);
      for (const candidate of alike) this.alike.set(candidate, firsts);
    }
    const firm = unread.filter(
      ({ labelled }) =>
        labelled &&
        isWholeLabel(labelled.label) &&
        (isMarked(labelled.label) || labelled.label.span.box.region === 'main'),
    );
    this.blank = firm.some(({ text, labelled }) => text === '' && labelled && isMarked(labelled.label));
    this.unreadable = firm.some(({ text }) => text !== '');
  }
}

function inReadingOrder({ spans: [a] }: Candidate, { spans: [b] }: Candidate): number {
  return a && b ? a.box.index - b.box.index || a.start - b.start : Number(!a) - Number(!b);
}

function factsOf({ candidate, agreement }: CandidateOption & { agreement: Agreement }) {
  const own = agreement.byValue.get(agreement.keys.get(candidate) as string) as Support;
  return { candidate, agreement, own, all: agreement.all, alike: agreement.alike.get(candidate) ?? [] };
}

/** So many values of one sort are compared with a candidate. */
const MOST_COMPARED = 8;

export const agreement = family('agreement', factsOf, {
  places: pro(({ own }) => own.places),
  shareOfPlaces: pro(({ own, all }) => own.places / all.places),
  labelled: pro(({ own }) => own.labelled),
  plain: pro(({ own }) => own.plain),
  named: pro(({ own }) => own.named),
  thing: pro(({ own }) => own.thing),
  ofType: pro(({ own }) => own.ofType),
  meta: pro(({ own }) => own.meta),
  address: pro(({ own }) => own.address),
  order: con(({ own }) => own.order),
  turnFromSubject: ({ candidate: { spans }, agreement }) => agreement.lines.indexOf(spans[0]?.box.index ?? -1),
  smaller: con(
    ({
      candidate: {
        spans: [span],
      },
      agreement,
    }) => span && agreement.largest - runAt(span.box, span.start).size,
  ),
  ofMostItems: ({ candidate: { value }, agreement }) => Array.isArray(value) && value.length / agreement.mostItems,
  values: ({ agreement }) => agreement.byValue.size,
  otherPlain: con(({ own, agreement }) => agreement.plainKeys.size - Number(own.plain)),
  otherLabelled: con(({ own, all }) => all.labelled && !own.labelled),
  otherNamed: con(({ own, all }) => all.named && !own.named),
  otherThing: con(({ own, all }) => all.thing && !own.thing),
  blankLabel: con(({ agreement }) => agreement.blank),
  unreadableLabel: con(({ agreement }) => agreement.unreadable),
  /** Many that are set alike, with different values, are a list of other things. */
  setAlike: ({ alike }) => alike.length,
  alikeDiffer: con(
    ({ alike, agreement }) => new Set(alike.slice(0, MOST_COMPARED).map((other) => agreement.keys.get(other))).size,
  ),
  laterAlike: con(
    ({ alike, candidate }) => alike[0] !== undefined && alike[0].spans[0]?.box !== candidate.spans[0]?.box,
  ),
  /** Its neighbour in the same block has the same caption and another value. */
  contradicted: con(({ alike, candidate: { labelled, spans, text } }) =>
    alike
      .slice(0, MOST_COMPARED)
      .some(
        (other) =>
          labelled &&
          other.labelled?.label !== labelled.label &&
          other.text !== text &&
          other.spans[0]?.box.group.parent === spans[0]?.box.group.parent,
      ),
  ),
});
