// The words between the two ends of a range of days or times.

const WORDS =
  `to till? until through thru and & bis und à au et a al y hasta e às as até ao alle fino tot t/m en och og do až i
  до по и ile ve és până și έως sampai hingga s/d s\\.d\\.? đến ถึง إلى الى حتى تا עד से`.split(/\s+/);
const ARTICLES = 'the las? les? el zum los dia día ngày pukul jam kl\\.?'.split(' ');

/** The source of a pattern for all that stands between the ends. */
export const RANGE_JOINER = `(?: ?(?:[-–—‐‑~〜～至到]|から|부터) ?| (?:${WORDS.join('|')}) (?:(?:${ARTICLES.join('|')}) )?)`;
const WHOLE = new RegExp(`^${RANGE_JOINER}$`, 'iu');

export function joinsRange(between: string): boolean {
  return between.length < 16 && WHOLE.test(between);
}
