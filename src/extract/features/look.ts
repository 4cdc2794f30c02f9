// How a candidate is set, and how it is cut from its line.

import { isStruck } from '../../locate/text/read-value.js';
import { isBold, leadsAway, runAt, runIndexAt } from '../../locate/text/span.js';
import { titleOf } from '../../locate/text/title.js';
import { attributeOf } from '../../page/dom/element.js';
import { isElement } from '../../page/dom/nodes.js';
import type { Run } from '../../page/page.js';
import { isHeader } from '../labels/caption.js';
import { isAction } from '../labels/read-words.js';
import { type CandidateOption, con, family } from './feature.js';

function factsOf({ candidate: { spans }, context }: CandidateOption) {
  const [span, last] = [spans[0], spans.at(-1)];
  if (!span || !last) return undefined;
  const { box, start } = span;
  const [before, after] = [
    box.text.slice(Math.max(0, start - 30), start),
    last.box.text.slice(last.end, last.end + 30),
  ];
  return { span, last, box, before, after, context, run: runAt(box, start), lastRun: runAt(last.box, last.end - 1) };
}

const isTime = ({ node }: Run) =>
  node.name === 'time' || (node.parent !== null && isElement(node.parent) && node.parent.name === 'time');
const LETTER = /[\p{L}\d]/u;
const BAR = /[|•·»›–—/-]/;

export const look = family('look', factsOf, {
  printed: () => true,
  size: ({ run }) => run.size,
  bold: ({ run }) => isBold(run),
  /** 6 for a top heading, down to 1. */
  heading: ({ box }) => (box.level > 0 ? 7 - box.level : 0),
  struck: con(({ span, run }) => run.struck && isStruck(span)),
  image: ({ box }) => box.role === 'image',
  control: ({ box }) => box.role === 'control',
  cell: ({ box }) => box.role === 'cell',
  item: ({ box }) => box.role === 'item',
  header: ({ box }) => isHeader(box),
  time: ({ run }) => isTime(run),
  link: ({ run }) => leadsAway(run),
  linkInPage: ({ run }) => run.link !== undefined && /^(?:#|javascript:|$)/.test(run.link),
  linkHome: ({ run }) => run.link !== undefined && /^(?:https?:\/\/[^/]+\/?|\/)(?:index\.\w+)?$/.test(run.link),
  linkOut: ({ run, context }) =>
    run.link?.startsWith('http') && URL.canParse(run.link) && !titleOf(context).isOwnAddress(run.link),
  linkToPerson: ({ run }) =>
    run.link !== undefined &&
    (/author|autor|member|user|profil|people|staff|writer|about|\/u\/|@/i.test(run.link) ||
      attributeOf(run.node, 'rel') === 'author'),
  linkToGroup: ({ run }) => run.link !== undefined && /categor|\btags?\b|topic|genre|section|search/i.test(run.link),
  action: con(({ span }) => isAction(span)),
  lines: ({ span, last }) => last.box.index - span.box.index + 1,
  runs: ({ span, box }) => runIndexAt(box, span.end - 1) - runIndexAt(box, span.start) + 1,
  lineLength: ({ box }) => box.text.length,
  shareOfLine: ({ span, box }) => (span.end - span.start) / box.text.length,
  opensLine: ({ before }) => !LETTER.test(before),
  endsLine: ({ after }) => !LETTER.test(after),
  opensRun: ({ box, run, span }) => span.start - run.start < 4 && !LETTER.test(box.text.slice(run.start, span.start)),
  endsRun: ({ last, lastRun }) =>
    lastRun.end - last.end < 4 && !LETTER.test(last.box.text.slice(last.end, lastRun.end)),
  barBefore: ({ before }) => BAR.test(before.slice(-2)),
  barAfter: ({ after }) => BAR.test(after.slice(0, 2)),
  bracketBefore: ({ before }) => before.endsWith('('),
  bracketAfter: ({ after }) => /^\s?[([]/.test(after),
  colonAfter: ({ after }) => /^\s?[:：]/.test(after),
  commaAfter: ({ after }) => after.startsWith(','),
  wordBefore: ({ before }) => /\p{Ll}\s$/u.test(before),
  wordAfter: ({ after }) => /^\s\p{Ll}/u.test(after),
  endsRange: ({ before }) => /\d\D{0,4}(?:[-–—]|\bto|\bbis|\buntil)\s*$/.test(before),
  figureBefore: ({ before }) => /\d\D{0,6}$/.test(before),
  figureAfter: ({ after }) => /^\D{0,6}\d/.test(after),
  /** What it leaves out of its line is set smaller or lighter. */
  restFainter: ({ box, run, span }) =>
    span.end - span.start < box.text.length &&
    box.runs.slice(0, 8).some((other) => other.size < run.size || other.weight < run.weight),
  mixed: ({ run, lastRun }) => run.size !== lastRun.size || run.weight !== lastRun.weight || run.link !== lastRun.link,
});
