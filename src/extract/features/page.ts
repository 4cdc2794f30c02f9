// Whether a page is of the type that was sought, given what was read from it.
import type { ValueField } from '../../definition/model.js';
import { fieldsIn, type PageContext, takesAnyText } from '../../locate/context.js';
import { textsAt } from '../../locate/text/data.js';
import { findPhrase } from '../../locate/text/find-phrase.js';
import { dictionaryOf, meaningsOfText, pageLanguagesOf } from '../../locate/text/glossary.js';
import { meaningOf, meaningOfType, splitName } from '../../locate/text/meaning.js';
import { subjectOf } from '../../locate/text/subject.js';
import { thingsOn } from '../../locate/text/things.js';
import { titleOf } from '../../locate/text/title.js';
import { ANY_PAGE_CAPTION, ERROR_NOTICE, SURE_ERROR } from '../../locate/text/wording.js';
import type { Candidate } from '../candidates/candidate.js';
import { isPlainlyLabelled } from '../candidates/labelled.js';
import { findLabels, isWholeLabel } from '../labels/find-labels.js';
import { matchesOf } from '../labels/matches.js';
import { con, family, pro } from './feature.js';

/** One value of a record. Its path has no list positions: `legs.status`. */
export interface RecordValue {
  path: string;
  field: ValueField;
  candidate: Candidate;
  confidence: number;
}

export interface PageOption {
  given: RecordValue[];
  /** Those of them that complete a `needsAny` set. */
  needed: RecordValue[];
  context: PageContext;
}

/** The page's title parts, subject and first top heading that read like an error's. */
export function errorNotices(context: PageContext): string[] {
  const heading = context.page.boxes.find(({ level, region, folded }) => level === 1 && region === 'main' && !folded);
  const texts = [...titleOf(context).parts.flat(), heading?.text ?? '', subjectOf(context)?.text ?? ''];
  return texts.filter((text) => text.length < 200 && ERROR_NOTICE.test(text));
}

function factsOf({ given, needed, context }: PageOption) {
  const { ids } = meaningOfType(context);
  const dictionary = dictionaryOf(context);
  const wordsFor = (id: string) => pageLanguagesOf(context).flatMap((language) => dictionary.wordsFor(id, language));
  const words = [splitName(context.type.name), ...ids.flatMap(wordsFor)].flatMap((word) => [word, `${word}s`]);
  const fields = fieldsIn(context.type.fields).filter(
    (field) => field.kind === 'value' && !field.heading,
  ) as ValueField[];
  const own = given.filter(({ field }) => !field.heading);
  const [notices, things] = [errorNotices(context), thingsOn(context)];
  return { own, needed, context, ids, words, fields, dictionary, notices, things };
}

const isCommon = ({ field }: Pick<RecordValue, 'field'>, context: PageContext) =>
  ['contact', 'place', 'start', 'link'].includes(meaningOf(field, context).kind ?? '');
const countOf = (given: RecordValue[]) => new Set(given.map(({ path }) => path)).size;

export const page = family('page', factsOf, {
  lines: ({ context }) => context.page.boxes.length,
  needsAny: ({ context }) => context.type.needsAny.length > 0,
  neededConfidence: pro(({ needed }) => Math.max(0, ...needed.map(({ confidence }) => confidence))),
  needed: pro(({ needed }) => countOf(needed)),
  neededPlain: pro(({ needed }) => countOf(needed.filter(({ candidate }) => isPlainlyLabelled(candidate)))),
  /** Any page may have an address or a phone number, or something under "Category". */
  neededTelling: pro(({ needed, context }) =>
    countOf(
      needed.filter(
        (one) =>
          !isCommon(one, context) &&
          !(
            takesAnyText(one.field) &&
            one.candidate.labelled?.label.form.rank &&
            ANY_PAGE_CAPTION.test(one.candidate.label?.text ?? '')
          ),
      ),
    ),
  ),
  values: pro(({ own }) => countOf(own)),
  shareOfFields: pro(({ own, fields }) => countOf(own) / fields.length),
  plainValues: pro(({ own }) => countOf(own.filter(({ candidate }) => isPlainlyLabelled(candidate)))),
  labels: pro(
    ({ fields, context }) =>
      fields.filter((field) => !isCommon({ field }, context) && findLabels(field.labels, context).some(isWholeLabel))
        .length,
  ),
  mentions: pro(
    ({ fields, context }) =>
      fields.filter(
        (field) =>
          !isCommon({ field }, context) && matchesOf(field.labels, context).some(({ form }) => form.rank === 0),
      ).length / fields.length,
  ),
  known: ({ ids }) => ids.length > 0,
  namedInTitle: pro(({ words, context }) =>
    words.some((word) => titleOf(context).holds(word) || titleOf(context).addressHolds(word)),
  ),
  named: pro(({ words, context }) => words.reduce((sum, word) => sum + findPhrase(word, context).length, 0)),
  otherInTitle: con(({ ids, dictionary, context }) =>
    (context.page.title.match(/\p{L}{3,}/gu) ?? []).some((word) =>
      [word, word.replace(/s$/, '')]
        .flatMap((form) => meaningsOfText(form, context))
        .some((id) => dictionary.kindOf(id) === 'thing' && !ids.includes(id)),
    ),
  ),
  embedded: pro(({ things }) => things.some(({ ofType }) => ofType)),
  embeddedOther: con(({ things }) =>
    things.some(
      ({ ofType, likeness = 0, data }) =>
        !ofType && likeness > 0.6 && !/Page|Site|Organization|Image/.test(textsAt(data, '@type').join()),
    ),
  ),
  errorNotice: con(({ notices }) => notices.length > 0),
  sureError: con(({ notices }) => notices.some((text) => SURE_ERROR.test(text))),
});
