import type { SiteTemplate } from '../definition/model.js';

/** The template written for an address's host. Of several, the one whose own `url` shares most of the address. */
export function templateOfHost(templates: SiteTemplate[], url: string): SiteTemplate | undefined {
  const host = bare(new URL(url).host);
  const shared = ({ request }: SiteTemplate) => commonLength(bare(request?.url ?? ''), bare(url));
  return templates
    .filter(({ hosts }) => hosts.some((written) => bare(written) === host))
    .sort((a, b) => shared(b) - shared(a) || a.site.localeCompare(b.site))[0];
}

const bare = (address: string): string => address.replace(/^(https?:\/\/)?(www\.)?/, '');

function commonLength(a: string, b: string): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length += 1;
  return length;
}
