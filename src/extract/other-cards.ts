import type { Box, Group } from '../page/page.js';
import { type Context, oncePer } from './context.js';
import { likenessOfName } from './embedded/things.js';
import { leadsAway } from './span.js';
import { subjectOf } from './subject.js';
import { otherCard as weights } from './weights/subject.js';

/** Whether a box is on the card of another thing: a small block with a picture and a name that lead to another page. */
export function isOnOtherCard(box: Box, context: Context): boolean {
  const subject = subjectOf(context)?.span?.box.index ?? -1;
  for (
    let group: Group | undefined = box.group;
    group && group.end - group.start <= weights.largest;
    group = group.parent
  ) {
    if (group.start <= subject && subject < group.end) return false;
    if (isCard(group, context)) return true;
  }
  return false;
}

const isCard = oncePer(({ start, end, kind }: Group, context): boolean => {
  const boxes = context.page.boxes.slice(start, end);
  const linked = boxes.filter(({ runs }) => runs.every((run) => leadsAway(run)));
  const pictured = new Set(linked.filter(({ role }) => role === 'image').map(({ runs }) => runs[0]?.link));
  return linked.some(({ role, text, runs, level }) => {
    if (role === 'image' || role === 'control' || !/\p{L}{3}/u.test(text)) return false;
    const isName = pictured.has(runs[0]?.link) || level > 0 || (kind === 'item' && text.length >= weights.longName);
    return isName && likenessOfName(text, context) < 1;
  });
});
