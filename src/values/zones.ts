import { memo } from '../support/memo.js';
import { temporal } from '../support/temporal.js';

/** Hours east of Greenwich, for the abbreviations that mean one zone. */
const ABBREVIATIONS: Record<string, number> = {
  Z: 0,
  UT: 0,
  UTC: 0,
  GMT: 0,
  WET: 0,
  WEST: 1,
  BST: 1,
  CET: 1,
  MEZ: 1,
  CEST: 2,
  MESZ: 2,
  EET: 2,
  EEST: 3,
  MSK: 3,
  HKT: 8,
  SGT: 8,
  AWST: 8,
  JST: 9,
  KST: 9,
  ACST: 9.5,
  ACDT: 10.5,
  AEST: 10,
  AEDT: 11,
  NZST: 12,
  NZDT: 13,
  EDT: -4,
  EST: -5,
  CDT: -5,
  MDT: -6,
  MST: -7,
  PDT: -7,
  PST: -8,
  AKDT: -8,
  AKST: -9,
  HST: -10,
};
/** Those that several zones share, by the page's country. */
const BY_COUNTRY: Record<string, number> = {
  'CST US': -6,
  'CST CA': -6,
  'CST MX': -6,
  'CST CN': 8,
  'CST TW': 8,
  'IST IN': 5.5,
  'IST IE': 1,
  'IST IL': 2,
};

export const ZONE_NAMES = [...Object.keys(ABBREVIATIONS), 'CST', 'IST'];

/** Minutes east of Greenwich for `+05:30`, `GMT-4` or `CEST`. */
export function parseOffset(text: string, country?: string): number | undefined {
  const [, sign, hours, minutes = 0] = /([-+−])(\d\d?):?(\d\d)?$/.exec(text) ?? [];
  if (sign)
    return Number(hours) <= 14 && Number(minutes) < 60
      ? (sign === '+' ? 1 : -1) * (Number(hours) * 60 + Number(minutes))
      : undefined;
  const known = Object.hasOwn(ABBREVIATIONS, text) ? ABBREVIATIONS[text] : BY_COUNTRY[`${text} ${country}`];
  return known === undefined ? undefined : known * 60;
}

/** A zone's offset in minutes at an instant; undefined for a zone that does not exist. */
export function offsetAt(epoch: number, zone: string | undefined): number | undefined {
  if (!zone || !isNamedZone(zone)) return zone ? parseOffset(zone) : undefined;
  return Math.round(
    temporal().Instant.fromEpochMilliseconds(Math.floor(epoch)).toZonedDateTimeISO(zone).offsetNanoseconds / 6e10,
  );
}

/** The instant at which a zone's clocks show a time, given as if that were UTC. */
export function epochOfWallClock(wall: number, zone: string | undefined): number | undefined {
  if (zone && isNamedZone(zone)) {
    return temporal().PlainDateTime.from(new Date(wall).toISOString().slice(0, -1)).toZonedDateTime(zone)
      .epochMilliseconds;
  }
  const offset = offsetAt(wall, zone);
  return offset === undefined ? undefined : wall - offset * 60_000;
}

/** What a zone's clocks show at an instant, as `2026-03-01T12:00:00`. UTC stands in for an unknown zone. */
export function wallClock(epoch: number, zone: string | undefined): string {
  return new Date(epoch + (offsetAt(epoch, zone) ?? 0) * 60_000).toISOString().slice(0, 19);
}

const isNamedZone = memo((zone) => {
  if (parseOffset(zone) !== undefined && !zone.includes('/') && !/^(?:[CEW]ET)$/.test(zone)) return false;
  try {
    temporal().Instant.fromEpochMilliseconds(0).toZonedDateTimeISO(zone);
    return true;
  } catch {
    return false;
  }
});
