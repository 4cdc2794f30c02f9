// The words that programs make their keys of. All are in the singular, as `wordsOfKey` gives them.
import { LRUCache } from 'lru-cache';

const setOf = (words: string): Set<string> => new Set(words.trim().split(/\s+/));

const known = new LRUCache<string, string[]>({ max: 20_000 });
const LONGEST_KEY = 80;

/** `listPrices`, `list_price` and `g:list-price({"in":"EUR"})` all give "list" and "price". */
export function wordsOfKey(key: string): string[] {
  const short = key.slice(0, LONGEST_KEY);
  const words =
    known.get(short) ??
    (
      short
        .replace(/[({].*/s, '')
        .replace(/^[a-z]+:(?=[a-z])/, '')
        .replace(/(\p{Ll}|\d)(\p{Lu})|(\p{Lu})(\p{Lu}\p{Ll}{2})/gu, '$1$3 $2$4')
        .toLowerCase()
        .match(/[\p{L}\d]+/gu) ?? []
    ).map(singular);
  known.set(short, words);
  return words;
}

const singular = (word: string): string =>
  word.replace(/(?<=.{2})ie$|(?<=.{2})ies$/, 'y').replace(/(?<=ss|x|ch)es$|(?<=.[^su])s$/, '');

/** A key that ends in one of these only holds the real thing, or more of its holder's own keys. */
export const WRAPPERS = setOf(`
  node edge attribute field data item prop property detail info information source content value result hit doc
  document record entity entry row list payload response state initial children copy summary card tile meta metadata
  collection connection query page model object json script f element basic core general overview
`);

/** What is under a key with one of these words is never the page's own matter. */
export const ASIDE = setOf(`
  related similar recommended recommendation recirc upsell crosssell cross recently also sponsored trending popular
  featured promo promoted promotion suggested suggestion bestseller bought breadcrumb menu megamenu nav navbar
  navigation footer sidebar i18n i18next intl translation locale dictionary facet filter cart minicart basket wishlist
  banner cookie consent newsletter experiment placeholder example sample
`);
/** The same, for a key that is only one of these. */
export const ASIDE_ALONE = setOf('next prev previous header message label string theme seo session auth viewer me');
/** And for one that ends in one of these. */
export const SETTINGS = setOf('config configuration setting option env flag');
/** A section's title or type which says that its items are beside the point. */
export const OTHERS_SECTION = /related|similar|recommend|also (?:like|bought|viewed)|recently|sponsored|upsell/i;

/** What a key may call an object that is a part of a thing or of its site, and no thing itself. */
export const PARTS = setOf(`
  site store shop organization organisation user account profile owner variant option image media photo video asset
  link tab section widget component module block slide step comment review faq language currency route
  shipping delivery payment plan method category tag topic genre brand author seller vendor merchant publisher
  company employer manufacturer
`);

/** Keys that hold a thing's name. */
export const NAMING = ['name', 'title', 'headline', 'display name', 'full name', 'heading'];
export const LINK_KEYS = [
  'url',
  'link',
  'href',
  'permalink',
  'canonical',
  'uri',
  'path',
  'pdp',
  'web',
  'absolute',
  'detail',
];

/** What programs call a value or a thing, beside the words for it on pages. By the glossary's meanings, best first. */
export const SYNONYMS: Record<string, string[]> = {
  name: NAMING,
  title: NAMING,
  jobTitle: NAMING,
  link: LINK_KEYS,
  details: LINK_KEYS,
  date: ['start', 'published', 'publish', 'publication', 'posted', 'pub', 'created'],
  time: ['start', 'date', 'published'],
  start: ['begin', 'date'],
  published: ['publish', 'publication', 'posted', 'pub', 'released', 'date', 'created', 'creation'],
  updated: ['modified', 'last modified', 'last updated', 'update'],
  released: ['release', 'published'],
  description: ['desc', 'summary', 'excerpt', 'teaser', 'snippet', 'body', 'content'],
  summary: ['description', 'teaser', 'abstract', 'lead', 'standfirst', 'intro'],
  content: ['body', 'text', 'description', 'summary'],
  message: ['body', 'text', 'content'],
  review: ['body', 'text', 'comment', 'content'],
  author: ['creator', 'byline', 'writer'],
  company: ['employer', 'organization', 'hiring organization'],
  employer: ['company', 'organization'],
  brand: ['vendor', 'manufacturer'],
  price: ['pricing', 'cost'],
  salePrice: ['special price', 'discounted price'],
  oldPrice: ['compare at price', 'was price', 'regular price', 'original price', 'list price'],
  salary: ['compensation', 'pay'],
  rating: ['star', 'score', 'review score', 'review rating', 'aggregate rating'],
  reviewCount: ['review', 'rating count'],
  image: ['img', 'thumb', 'cover', 'featured media'],
  category: ['tag'],
  tags: ['category'],
  article: ['post', 'story', 'blog', 'news'],
  job: ['posting', 'position', 'opening', 'vacancy'],
  property: ['listing', 'home'],
  id: ['guid', 'uid', 'uuid'],
};

/** An address with one of these words in its name is what a feed calls an enclosure. */
export const FILES = setOf('audio video media file download attachment document pdf mp3');

/** A price under one of these names is what is paid, whatever stands beside it under "price". */
export const PRICE_NOW =
  /^(?:(?:current|now|final|sale|selling|special|discounted|actual|offer)(?:price)?|price(?:now|current))$/;

const ANY = {
  before: 'display formatted main primary current full short long plain',
  after: 'text value label display formatted raw string str html list info data',
};
const MOMENT = { before: 'date first original', after: 'at on date time datetime timestamp utc iso gmt local' };
const ADDRESS = { before: 'featured cover hero lead large', after: 'url uri src href link path' };
const BY_TYPE: Record<string, { before?: string; after?: string }> = {
  Text: { after: 'name' },
  Date: MOMENT,
  Moment: MOMENT,
  Url: ADDRESS,
  Image: ADDRESS,
  Money: { before: 'min', after: 'amount cent in minor unit pence gross range min' },
  Int: { before: 'num number of total nb no', after: 'count total' },
  Number: { before: 'average avg total', after: 'count' },
  Rating: { before: 'average avg overall customer user star', after: 'average avg score' },
  Boolean: { before: 'is has' },
  Phone: { before: 'contact', after: 'number' },
  Email: { before: 'contact', after: 'address' },
};

/** The words that a key may have before and after a field's name, and still name it: `publishedAt`, `numPages`. */
export function paddingOf(is: string): { before: Set<string>; after: Set<string> } {
  const { before = '', after = '' } = Object.hasOwn(BY_TYPE, is) ? (BY_TYPE[is] ?? {}) : {};
  return { before: setOf(`${ANY.before} ${before}`), after: setOf(`${ANY.after} ${after}`) };
}

/** Units that end a key, as in `prepTimeMinutes`. */
export const KEY_UNITS = setOf(`
  second sec minute min hour day kg g gram lb oz km m meter metre cm mm mile ft sqm sqft m2 ml l kmh mph c f percent
`);

/** The keys under which an object holds the one value that it stands for, best first. */
export function innerKeysOf(is: string): string[] {
  if (is === 'Url' || is === 'Image')
    return ['url', 'src', 'href', 'contenturl', 'sourceurl', 'uri', 'original', 'large', 'file', 'asset', 'image'];
  if (is === 'Rating')
    return ['ratingvalue', 'average', 'averagerating', 'avg', 'value', 'score', 'rating', 'rate', 'star'];
  if (is === 'prose') return ['text', 'rendered', 'html', 'content', 'description', 'body', 'value', 'name'];
  if (is === 'Int') return ['count', 'totalcount', 'total', 'value', 'amount'];
  if (is === 'Date' || is === 'Moment') return ['iso', 'datetime', 'utc', 'timestamp', 'value', 'date', 'start'];
  return [
    'name',
    'displayname',
    'fullname',
    'text',
    'title',
    'label',
    'rendered',
    'html',
    'value',
    'content',
    'username',
    'amount',
  ];
}
