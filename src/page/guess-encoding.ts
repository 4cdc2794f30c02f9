import type { PageInput } from './page.js';

/** What browsers assume for a page that names no encoding, by its language or else its country domain. */
const LEGACY_ENCODINGS = [
  { encoding: 'windows-1250', languages: 'bs cs hr hu pl ro sk sl', domains: 'ba cz hr hu pl ro sk si' },
  { encoding: 'windows-1251', languages: 'be bg kk ky mk ru sr tg uk', domains: 'by bg kz kg mk ru su tj ua' },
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

/** The likeliest encoding of bytes that are not UTF-8 and do not truly say what they are. */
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
  return likely?.encoding ?? 'windows-1252';
}
