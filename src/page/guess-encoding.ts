import { detect } from 'chardet';
import { getEncoding } from 'encoding-sniffer';
import type { PageInput } from './page.js';

/** What browsers assume for a page that names no encoding, by its language or else its country domain. */
const LEGACY_ENCODINGS = [
  { encoding: 'windows-1250', languages: 'bs cs hr hu pl ro sk sl', domains: 'ba cz hr hu pl ro sk si' },
  { encoding: 'windows-1251', languages: 'be bg kk ky mk ru sr tg uk', domains: 'by bg kz kg mk ru su tj ua' },
  // Not English, which many pages in other languages claim to be in.
  {
    encoding: 'windows-1252',
    languages: 'ca da de es fi fr is it nb nl nn no pt sv',
    domains: 'at au be br ca ch de dk es fi fr ie is it mx nl no nz pt se uk',
  },
  { encoding: 'windows-1253', languages: 'el', domains: 'gr' },
  { encoding: 'windows-1254', languages: 'az tr', domains: 'az tr' },
  { encoding: 'windows-1255', languages: 'he', domains: 'il' },
  { encoding: 'windows-1256', languages: 'ar fa ur', domains: 'ae eg ir sa' },
  { encoding: 'windows-1257', languages: 'et lt lv', domains: 'ee lt lv' },
  { encoding: 'windows-1258', languages: 'vi', domains: 'vn' },
  { encoding: 'windows-874', languages: 'th', domains: 'th' },
  { encoding: 'Shift_JIS', languages: 'ja', domains: 'jp' },
  { encoding: 'EUC-KR', languages: 'ko', domains: 'kr' },
  { encoding: 'Big5', languages: 'zh-tw zh-hk zh-hant', domains: 'tw hk' },
  { encoding: 'GBK', languages: 'zh', domains: 'cn' },
];

/** Detection is slow, so it sees no more than this. */
const SAMPLE_BYTES = 64 * 1024;

/**
 * The likeliest encoding of bytes that are not UTF-8 and do not truly say what they are. The language and the domain
 * come before detection, which takes a page with much markup, or with only a few words, for Latin-1.
 */
export function guessEncoding(bytes: Buffer, { contentLanguage, url }: PageInput): string {
  const inPage = /<html[^>]{0,500}lang\s*=\s*["']?([\w-]+)/i.exec(bytes.toString('latin1', 0, 4096))?.[1];
  const language = (inPage ?? contentLanguage)?.toLowerCase();
  const domain =
    URL.parse(url ?? '')
      ?.hostname.split('.')
      .at(-1) ?? '';
  const likely = LEGACY_ENCODINGS.find(({ languages, domains }) =>
    language
      ? languages.split(' ').some((tag) => `${language}-`.startsWith(`${tag}-`))
      : domains.split(' ').includes(domain),
  );
  return (
    likely?.encoding ??
    getEncoding(bytes, { maxBytes: 0, defaultEncoding: detect(bytes.subarray(0, SAMPLE_BYTES)) ?? undefined })
  );
}
