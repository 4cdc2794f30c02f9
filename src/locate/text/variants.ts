// A thing that comes in variants, of which a page's address may name one.
import { type DataRecord, isRecord } from '../../definition/record.js';
import { textsAt, valuesAt } from './data.js';

/** The thing as the variant or offer that the address names, or else as it is. */
export function asAddressed(thing: DataRecord, address: string | undefined): DataRecord {
  const here = address && (thing.hasVariant || thing.offers) ? URL.parse(address) : null;
  if (!here) return thing;
  const variant = named(valuesAt(thing, 'hasVariant').filter(isRecord), here);
  // The page's heading is the group's name.
  const own = variant ? { ...thing, ...variant, hasVariant: null, name: thing.name ?? variant.name ?? null } : thing;
  const offers = valuesAt(own, 'offers.offers').concat(valuesAt(own, 'offers')).filter(isRecord);
  const offer = named(
    offers.filter(({ offers }) => !offers),
    here,
  );
  return offer ? { ...own, offers: offer, ...(offer.sku && { sku: offer.sku }) } : own;
}

/** The one of several that has more of the address than any other. */
function named(all: DataRecord[], here: URL): DataRecord | undefined {
  if (all.length < 2) return undefined;
  const shares = all.map((one) => shareOf(one, here));
  const most = shares.reduce((a, b) => Math.max(a, b));
  return most > 0 && shares.indexOf(most) === shares.lastIndexOf(most) ? all[shares.indexOf(most)] : undefined;
}

/** How many parts of the address are its own; 0 when one is another's. The page may add more, such as for tracking. */
function shareOf(one: DataRecord, here: URL): number {
  const keys = textsAt(one, 'sku', 'productID');
  const byKey = [...here.searchParams.values()].some((value) => keys.includes(value)) ? 2 : 0;
  const byAddress = textsAt(one, 'url', 'offers.url', '@id').map((written) => {
    const url = URL.parse(written, here.href);
    if (!url || url.pathname.replace(/\/$/, '') !== here.pathname.replace(/\/$/, '')) return 0;
    const parameters = [...url.searchParams].filter(([name]) => !name.startsWith('utm_'));
    if (!parameters.every(([name, value]) => here.searchParams.getAll(name).includes(value))) return 0;
    return parameters.length === 0 && url.hash !== here.hash
      ? 0
      : 1 + parameters.length + Number(url.hash !== '' && url.hash === here.hash);
  });
  return Math.max(byKey, ...byAddress.slice(0, 8));
}
