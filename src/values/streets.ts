import { lazy } from '../support/memo.js';
import { withoutOverlaps } from './define.js';
import { fold } from './fold.js';
import { allMatches } from './patterns.js';

/** Kinds of street that follow the name, each with its short forms. */
const ENGLISH_KINDS =
  'Street St Str,Avenue Ave Av,Road Rd,Boulevard Blvd Bd,Drive Dr,Lane Ln,Place Pl,Square Sq,Court Ct,Highway Hwy,Parkway Pkwy,Terrace Ter,Circle Cir,Crescent Cres,Plaza Plz,Trail Trl,Turnpike Tpke,Freeway Fwy,Expressway Expy,Center Centre Ctr,Way,Pike,Row,Walk,Close,Gardens,Parade,Quay,Wharf,Alley,Loop,Hill,Mews,Grove,Yard,Market,Mall,Green,Gate,Park,Pier,Esplanade,Embankment';
const OTHER_KINDS = 'Street Strasse,Avenue Avenida Avda,Calle C,Ulica Ul Улица Ул,Namesti Nam,Rue R,Via,Rua';
const OTHER_WORDS =
  'north n,south s,east e,west w,northeast ne,northwest nw,southeast se,southwest sw,mount mt,fort ft,1st first,2nd second,3rd third,4th fourth,5th fifth,6th sixth,7th seventh,8th eighth,9th ninth,10th tenth';

const NUMBER = String.raw`\d{1,5}(?: ?[A-Za-z](?![\p{L}.]))?(?:[-–/]\d{1,5}[A-Za-z]?)?(?!\d)`;
const NAME = String.raw`\p{Lu}[\p{L}'’.-]{0,30}`;
const PARTICLE = '(?:d[aeiou]s?|de[ilnr]|dell[aeo]|degli|l[aeo]s?|van|von|the|of|y|am|an|im|na|u|v)';
const NAMES = String.raw`(?:(?:${PARTICLE} ){0,2}(?:\p{L}{1,4}['’])?${NAME} ?){1,5}`;
const ENGLISH = ENGLISH_KINDS.split(/[ ,]/)
  .flatMap((kind) => [
    kind,
    kind.toUpperCase(),
    ...(/^(?:St|Ave|Rd|Blvd|Street|Avenue|Road)$/.test(kind) ? [kind.toLowerCase()] : []),
  ])
  .join('|');
const QUARTER = String.raw`(?:,? (?:[NS]\.?[EW]|[NSEW]|North|South|East|West)\b\.?(?! \p{L}))?`;
const FRENCH =
  '[Rr]ue|[Aa]venue|[Aa]v\\.|[Bb]oulevard|[Bb]d\\.?|[Pp]lace|[Qq]uai|[Cc]hemin|[Aa]llée|[Ii]mpasse|[Rr]oute|[Cc]ours|[Pp]assage';
const KIND_FIRST = `Via|Viale|Vicolo|Piazza|Piazzale|Corso|Largo|Calle|C/|Carrera|Cra\\.?|Carrer|Avenida|Avinguda|Avda?\\.|Av\\.?|Paseo|Passeig|Plaza|Plaça|Camino|Rambla|Rua|Praça|Travessa|Alameda|Strada|Jalan|Jl\\.|[Uu]l\\.|[Uu]lica|[Aa]l\\.|[Nn]ám\\.|[Nn]áměstí|[Уу]л\\.|[Уу]лица|[Пп]роспект|Rue|Avenue|Boulevard|Place|Chaussée`;
const ENDING =
  'straße|strasse|str\\.?|weg|platz|allee|gasse|damm|ring|ufer|markt|straat|laan|plein|gracht|kade|gatan|vägen|torget|gade|vej|gata|veien|katu|tie';
const KIND_LAST =
  'Straße|Strasse|Str\\.|Weg|Platz|Allee|Gasse|Damm|Ring|Ufer|Markt|gate|utca|u\\.|út|tér|körút|náměstí|Caddesi|Cad\\.|Sokak|Sk\\.';
const NUMBER_LAST = String.raw`,? ?(?:(?:N[or]?[.º°:]{0,2}|n[.º°]{1,2}|#|д\.) ?)?${NUMBER}`;

/**
 * Each way to write a street with its house number, and how surely that is an address. The rarer ones are costly to
 * compile, and are tried only on a text that holds one of their words.
 */
const forms = lazy(() =>
  (
    [
      [
        String.raw`(?:${NUMBER}|One),? (?!\d+ \p{Lu}\p{L}+ \p{Lu})(?:(?:${NAME}|\d{1,3}(?:st|nd|rd|th|ST|ND|RD|TH)?|${PARTICLE}) ){1,5}?(?:${ENGLISH})(?: (?:${ENGLISH}))?(?![\p{L}'’])\.?(?: \d{1,3}\b(?<=(?:Highway|Hwy\.?|Road|Rd\.?) \d+))?${QUARTER}`,
        0.8,
      ],
      [
        String.raw`${NUMBER} (?:[NSEW]\.? |North |South |East |West )?(?:Broadway|Bowery|(?:US |State )?(?:Highway|Hwy|Route|Rte?)\.? \d{1,3}|(?:Avenue|Ave\.?|El Camino|Camino|Via|Calle|Paseo) ${NAMES})${QUARTER}`,
        0.7,
        'Broadway|Bowery|Highway|Hwy|Route|Rt|Ave|Camino|Via|Calle|Paseo',
      ],
      [`${NUMBER}(?: ?(?:bis|ter))?,? (?:${FRENCH}) ${NAMES}`, 0.8, ` (?:${FRENCH}) `],
      [
        String.raw`(?:${KIND_FIRST}) ?(?:${NAMES}|\d{1,3}[A-Za-z]?(?= (?:No|#))| ?\d\d? de \p{L}{3,12})${NUMBER_LAST}`,
        0.8,
        KIND_FIRST,
      ],
      [
        String.raw`(?:(?:Alte|Neue|Große|Kleine|Lange|Nieuwe|Oude|Stora) )?(?:\p{Lu}[\p{L}.-]{1,40}(?:${ENDING}|-(?:${KIND_LAST}))|(?:${NAME} ){1,2}(?:${KIND_LAST}))${NUMBER_LAST}`,
        0.75,
        String.raw`(?:${ENDING}|${KIND_LAST}),? ?[Nn#д\d]`,
      ],
      [String.raw`P\.? ?O\.? Box \d{1,6}`, 0.7],
      // Any name and number will do before a postal code and a town, or before a town and its state.
      [
        String.raw`${NAME}(?: \p{L}{1,20}){0,2} ${NUMBER}(?=,? (?:[A-Z]{1,2}-)?(?:\d{4,5}|\d{3} \d\d|\d\d-\d{3}|\d{4} ?[A-Z]{2}),? \p{Lu}\p{L}|, \p{Lu}\p{Ll}{2,20} \d\d?\b)`,
        0.55,
      ],
      [String.raw`${NUMBER}(?: ${NAME}){1,4}(?=,(?: ${NAME}){1,3},? [A-Z]{2},? \d{5})`, 0.6],
    ] as const
  ).map(([source, fit, needs = '']) => ({
    needs: new RegExp(needs),
    pattern: new RegExp(String.raw`(?<![\p{L}\p{Sc}\d]|\d[-.,:/])${source}`, 'gu'),
    fit,
  })),
);

export interface FoundStreet {
  start: number;
  end: number;
  fit: number;
}

/** Streets with their house numbers. */
export function findStreets(text: string): FoundStreet[] {
  const found = forms().flatMap(({ needs, pattern, fit }) =>
    (needs.test(text) ? allMatches(pattern, text) : []).map(({ 0: printed, index }) => ({
      start: index,
      end: index + printed.trimEnd().length,
      fit,
    })),
  );
  return withoutOverlaps(found);
}

const synonyms = (groups: string) =>
  new Map(
    groups
      .toLowerCase()
      .split(',')
      .flatMap((group) => group.split(' ').map((word, _, [full = word]) => [word, full] as const)),
  );
const KINDS = synonyms(`${ENGLISH_KINDS.replace(/,Center.*/, ',Way')},${OTHER_KINDS}`);
const WORDS = synonyms(OTHER_WORDS);
const SUITE = /(?:[, ](?:suite|ste|apt|unit|floor|fl|room)\b|#(?<!\d #(?=\d+ ?-))(?<=\p{L}.{0,30})).*/iu;

/** A street taken apart for comparing: `12 N. Mill St` and `North Mill Street 12` have the same parts. */
export function streetParts(street: string): { name: string; kind: string | undefined; numbers: string[] } {
  const all = fold(
    street
      .replace(SUITE, '')
      .replace(/^one\b/i, '1')
      .replace(/\b(?:St|Saint)\.? (?=\p{Lu}\p{Ll}+.* \p{L})/u, 'Saint '),
  )
    .replace(/(?<=\p{L}{3})(?:strasse|str)\b/u, ' street')
    .replace(/(?<=\d) ([a-d])$/, '$1')
    .split(' ');
  const numbers = all.filter((word) => /^\d+[a-z]?$/.test(word));
  const rest = all.filter((word) => !numbers.includes(word) && !/^(?:no|nr|the)$/.test(word));
  const kind = rest.findLast((word) => KINDS.has(word));
  const name = rest.filter((word) => word !== kind).map((word) => WORDS.get(word) ?? KINDS.get(word) ?? word);
  return { name: name.join(''), kind: kind && KINDS.get(kind), numbers };
}
