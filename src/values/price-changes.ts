// A former price that is printed before the present one: `from $90 to $65`.

const anyOf = (words: string) => words.trim().split(/,\s+/).join('|');

/** These also join a range, which only ever rises. */
const TO =
  anyOf(`to, a, à, al, para, por, per, auf, naar, voor, till?, na, la, до, на, σε, ke, menjadi, jadi, xuống, còn, เหลือ,
  إلى, به, ל-?, から, 에서, 降[至到为], yerine, helyett`);
const NOW =
  anyOf(`now, jest, sale, today, (?:our|special|sale|offer|new|current) price, only, just, jetzt, nur, maintenant, désormais, ahora,
  hoy, oferta, agora, apenas, ora, adesso, nu, nå, nyt, teraz, nyní, most, acum, şimdi, sekarang, kini, τώρα, стало, теперь,
  сейчас, зараз, الآن, עכשיו, अब, 现价, 現價, 特[价價価], 할인가, 판매가`);
const WAS =
  anyOf(`was, statt, vorher, bisher, au lieu de, avant, antes, prima, invece di, förr, før, było, zamiast, původně, místo,
  было, вместо, було, 原价, 原價, 정가`);
const AFTER_WAS = new RegExp(`(?<!\\p{L})(?:${WAS}):? ?$`, 'iu');
const FILLER = anyOf(
  'reduced, down, is, for, price, solo, soli, sólo, somente, noch, slechts, seulement, tylko, bara, kun, vain, jen, doar, csak, всего, лише, giảm, ลด',
);
const LEAD = String.raw`^[\s,;.:!|/()–—-]*(?:(?:${FILLER}) )*`;
const TAIL = String.raw`(?:[ :]+(?:${FILLER}|${NOW}))*[\s:!]*$`;
const TO_LOWER = new RegExp(`${LEAD}(?:${TO}|${NOW}|[→⇒➔➜➡⟶]\ufe0f?|[-=]?>)${TAIL}`, 'iu');
const RAISED = new RegExp(
  `(?:${anyOf('raised, increased, rose, up, erhöht, gestiegen, augmenté, subió, subiu, aumentó, aumentou')}) (?:from|von|de) $`,
  'iu',
);

/** Whether the first of two neighbouring amounts has given way to the second. */
export function isFormerPrice(before: string, between: string, first: number, second: number): boolean {
  if (between.length > 30 || second <= 0 || first === second) return false;
  if (second < first && /^[\s,;.|]*$/.test(between)) return AFTER_WAS.test(before);
  return (second < first || RAISED.test(before)) && TO_LOWER.test(between);
}
