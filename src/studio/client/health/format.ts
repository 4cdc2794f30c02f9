/** Only all gives 100%, and only none gives 0%. */
export function formatPercent(share: number | null): string {
  if (share === null) return '–';
  return `${share > 0 && share < 1 ? Math.min(99, Math.max(1, Math.round(share * 100))) : share * 100}%`;
}

export function formatTime(at: number | string): string {
  const date = new Date(at);
  const isToday = date.toDateString() === new Date().toDateString();
  return date.toLocaleString([], isToday ? { timeStyle: 'medium' } : { dateStyle: 'medium', timeStyle: 'short' });
}

/** Fifteen digits are all that a number is sure of, and leave out what rounding adds to an axis's ticks. */
export const formatNumber = (number: number | null | undefined): string =>
  number?.toLocaleString('en-US', { maximumSignificantDigits: Number.isSafeInteger(number) ? 16 : 15 }) ?? 'none';
