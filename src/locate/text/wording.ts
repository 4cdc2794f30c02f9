// Words that mean the same on a page of any kind. What belongs to one kind of thing is in its type's file.

const anyOf = (words: string) => `(?:${words.trim().split(/,\s+/).join('|')})`;
const wholeText = (words: string) => new RegExp(`^${anyOf(words)}$`, 'iu');
const someWord = (words: string) => new RegExp(`(?<![\\p{L}\\d])${anyOf(words)}(?![\\p{L}\\d])`, 'iu');

/** Words that a caption may add to a label and still mean the same: "Company name", "Phone no." */
export const FILLER = wholeText(`
  s, the, our, its, of, on, is, name, names, number, no, nr, num, type, code, main, primary, current, listed,
  level, required,
  de, du, la, le, der, des, di, del`);

/** Filler that a label cannot lose: "Food" is not "Food type". */
export const SORT_OF = someWord('type, level');

/** The same after a colon or in a table, while in a heading they name a whole section. */
export const MARKED_FILLER = wholeText('info, information, details');

const PREPOSITIONS = 'by, at, in, on, to, from, for, with, von, nach, par, por, door, av, af';
export const PREPOSITION = wholeText(PREPOSITIONS);

/** The end of a label that leads into its value with no colon: "Written by", "Starring". */
export const LEADS_IN = someWord(`${PREPOSITIONS}, \\p{L}{3,}(?:ed|ing)`);

/** Words that only tie a label to its figure: "a high of about 20". */
export const LINKING_WORDS = wholeText(
  'is, was, are, of, at, on, from, near, around, about, approx, only, just, now, ca, ab, am, le',
);

/** Labels whose value is a passage of prose. */
export const NAMES_PROSE = someWord(`
  description, summary, synopsis, overview, abstract, about, review, plot, story, storyline, biography, bio, notes?,
  comments?, details, text, body, content, message, answer, excerpt, intro, introduction, instructions, directions,
  requirements, responsibilities, qualifications, mission, history, remarks?`);

/** Names of a field that holds a former price. */
export const NAMES_FORMER = someWord('was, old, former, previous, before, original, regular, list, rrp, msrp');

/** What is printed in place of a value that is not known. */
export const PLACEHOLDER = wholeText(`
  n/?a\\.?, n\\.a\\.?, tb[adc], unknown, null, undefined, no data, k\\.\\s?a\\.,
  not (?:available|specified|listed|provided|given|stated|reported|applicable|known), unspecified, [^\\p{L}\\p{N}\\p{S}]*`);

/** The start of a link that does something, and is no part of the value beside it. */
export const ACTION = new RegExp(
  `^[^\\p{L}\\d]*${anyOf(`
    see, view, show, read, learn, more, less, map, edit, add, get, click, visit, find, search, browse, compare,
    write a, sign (?:in|up), log ?in, details, directions, what'?s this, full (?:details|list|story), all \\d+, mehr, voir, ver`)}(?![\\p{L}\\d])`,
  'iu',
);

/** The same, where the words are not a link. */
export const INVITATION = /^(?:see|view|show|click|select|choose|enter)\b(?:\s\S+){0,3}$/i;

/** A heading over things other than the page's subject. */
export const OTHER_THINGS = someWord(`
  related, similar, recommended, recommendations, sponsored, advertisements?, nearby, trending, competitors,
  most (?:popular|viewed|read), recently viewed, best ?sellers, bought together, more (?:from|like|by), consider (?:this|these),
  (?:may|might|will|'ll) (?:also )?(?:like|love|enjoy|need|be interested), also (?:bought|viewed|liked?|consider\\p{L}*|purchased),
  ähnliche, empfehlungen, similaires, similares, relacionados, correlati, gerelateerde`);

const CANNOT = '(?:could ?no?|can ?(?:no)?).?t';
const APOLOGY = anyOf('oops, whoops, sorry, we.?re sorry, we are sorry, uh.?oh, error, http, [45]\\d\\d');
const ERRORS = anyOf(`
  error(?: [45]\\d\\d| page)?, 40[34], (?:\\p{L}+ )?(?:\\p{L}+ )?(?:not|${CANNOT} be) found,
  (?:we )?${CANNOT} find .*, (?:this|that|the) .* (?:${CANNOT} be found|was not found|does ?no?.?t exist),
  (?:this|that|the) .* (?:no longer (?:available|exists)|has expired|has been removed),
  (?:page|site|service) (?:is )?(?:temporarily )?(?:unavailable|not available), access denied, (?<=\\d\\W+)forbidden,
  (?<=\\d\\W+)unauthori[sz]ed, (?:internal )?server error, bad (?:gateway|request), gateway time-?out, too many requests,
  something went wrong, an? (?:unexpected )?error (?:has )?occurred, no (?:results?|matches)(?: found)?(?: for .*)?, nothing found,
  (?:down for|under) maintenance, attention required, (?:your )?session (?:has )?(?:expired|timed out),
  (?:this )?domain (?:name )?(?:is|may be) for sale, are you a (?:robot|human), robot check,
  (?:seite )?nicht gefunden, fehler(?: [45]\\d\\d)?, page (?:introuvable|non trouvée), erreur(?: [45]\\d\\d)?,
  página no encontrada, pagina non trovata, página não encontrada, pagina niet gevonden`);

/** The whole of a heading, or of one part of a title, that announces an error. */
export const ERROR_NOTICE = new RegExp(`^[^\\p{L}\\d]*(?:${APOLOGY}[^\\p{L}\\d]+)*${ERRORS}[^\\p{L}]*$`, 'iu');

/** A caption or name for a value that has the form of the main one, and is not it. */
export const LOOKALIKE = someWord('fax, facsimile, telefax, télécopie, billing, mailing');

/** A title or heading that says what kind of page this is, and not what it is about. */
export const KIND_OF_PAGE = wholeText(`
  home ?(?:page)?, welcome, index, start(?:seite)?, accueil, inicio, contact(?: us)?, kontakt, about(?: us)?, our story, find us, menus?,
  search results, (?:\\p{L}+ )?(?:search|profile|overview|details?|description|information|summary), reviews?, untitled(?: document)?`);

/** What a heading adds after its subject's name to say which of the subject's pages this is. */
export const PAGE_SUFFIX = new RegExp(
  `(?:[\\s:,|&–—-]+(?:and )?${anyOf('reviews?, overview, profile, specs, specs and features, specifications, stats, ratings, at a glance, info page')})+$`,
  'iu',
);

/** After a field's name in an element's name, these say that the element is something other than the value. */
export const NOT_THE_VALUE_HINTS =
  'label|lbl|title|header|heading|icon|img|image|photo|logo|button|btn|count|search|filter|form|input|tab|id|bio|size';

/** What authors call the element that names the page's subject. */
export const NAME_HINT = /\b(?:title|name|headline|heading)\b/;

/** Captions that pages of every kind have, and so show no page's type. */
export const ANY_PAGE_CAPTION = wholeText('categor(?:y|ies), type, kind, style, location, tags');

/** The start of a sub-heading inside a list: "For the base". */
export const OPENS_A_PART =
  /^(?:for|to (?:serve|finish|garnish|make)|für|pour|para|per (?:il|la|l|i|le|lo)|voor|till?|для)(?![\p{L}])/iu;

/** A heading over what follows the lists on a page of any kind. */
export const ENDS_A_SECTION = new RegExp(
  `^[^\\p{L}]*(?:\\p{L}+ )?${anyOf('notes?, tips?, comments?, reviews?, video, equipment, tools, references, see also, tags, share, related, notizen, notas')}[^\\p{L}]*$`,
  'iu',
);

const TAX = anyOf(
  'vat, tax, gst, mwst, ust, tva, iva, btw, moms, mva, alv, dph, ddv, pdv, pvn, pvm, áfa, kdv, ндс, пдв',
);
const BEFORE_TAX = `(?:ex|exc|excl\\p{L}*|exkl\\p{L}*|eks\\p{L}*|without|before|ohne|zzgl|hors|sin|senza|sem|zonder|utan|uden|be|bez|brez|fără|без)\\.? ?${TAX}, ht, netto`;

/** Words before an amount that make it a former price, a saving, a charge or an instalment. */
export const SIDE_AMOUNT_BEFORE = someWord(`
  was, were, previous(?:ly)?, original(?:ly)?, orig, regular(?:ly)?, reg, list, retail, rrp, msrp, m\\.?r\\.?p, compare at, worth, old,
  (?:you )?save, savings?, discount, rebate, cashback, coupon, voucher, shipping, postage, delivery, deposit, fee, charges?,
  over, above, under, spend, up to, approx(?:imately)?, subtotal, total, monthly, (?:payments?|instal?ments?) of, plus,
  ${BEFORE_TAX},
  statt, uvp, vorher, bisher, sparen, versand\\p{L}*, au lieu de, avant, économis\\p{L}*, livraison, dont, antes, ahorr\\p{L}*, envío,
  pvp?r, prima, risparmi\\p{L}*, spedizione, circa, poupe, portes, frete, adviesprijs, verzend\\p{L}*, före, før, frakt, доставка, скидка, экономия`);

/** The same, straight after the amount. */
export const SIDE_AMOUNT_AFTER = new RegExp(
  `^\\*?\\s*\\(?${anyOf(`
    off, (?:\\p{L}+ )?(?:shipping|postage|delivery), discount, cashback, savings?, coupon, gift, deposit, or more, and (?:over|up), rrp,
    (?:/|per |a |pro |par |al |por )\\s?(?:mo|mth|month|week|wk|monat|mois|mes|mese|mês|(?:1\\d* ?)?(?:k?g|m?l|oz|lb|ounce|count|fl oz|m²|sq)),
    ${BEFORE_TAX}, \\+ ?${TAX},
    rabatt, versand\\p{L}*, de (?:remise|réduction|descuento|desconto), di sconto, korting`)}(?![\\p{L}\\d])`,
  'iu',
);

/** A notice that nothing was found, with the rest of its sentence, which says of what. */
export const NOTHING_FOUND = new RegExp(
  `(?<![\\p{L}\\d.,])${anyOf(`
    no, 0, zero, nothing, not (?:find|match|return|have) any, n.t (?:find|match|return|have) any,
    keine?, aucune?, ning[uú]na?, sin, nessun[ao]?, nenhuma?, geen, ing[ae]n?, brak`)}(?![\\p{L}\\d.,:])[^.!?]*`,
  'iu',
);

/** What any list calls its items, and what it says of them when there are none. */
export const RESULTS = someWord(`
  results?, match(?:es|ed|ing)?, records?, entries, items, listings, rows, hits, openings, vacancies, open positions,
  found, to (?:show|display), treffer, ergebnisse, einträge, gefunden, résultats?, resultados?, risultat[oi],
  resultaten, gevonden, resultat(?:er)?, träffar, wyników`);

/** A list that a script has yet to fill is not an empty one. */
export const LOADING = /^(?:loading|please wait|wird geladen|chargement|cargando)\b|(?:enable|requires?) javascript/iu;

/** The caption of the line that sums a list up. */
export const TOTAL = new RegExp(
  `^(?:\\p{L}+[- ](?=total)|sub)?${anyOf(`
    totals?, totale, totaal, totalt, sum, summe, summa, gesamt, gesamtsumme, zwischensumme, razem`)}${anyOf(`
    \\s(?:due|amount|paid|général), \\s(?:for|on|this|of)\\s[^.]{1,20}, \\s?\\(.*\\)`)}?\\s?:?$`,
  'iu',
);

/** Labels for the web site of the page's subject. */
export const NAMES_SITE = someWord('web ?site, home ?page, official site');

/** Element names are in lower case, and nearly all in ASCII. */
const inName = (words: string) => new RegExp(`\\b${anyOf(words)}\\b`);

/** What authors call some kinds of element on any site. */
export const HINTS = {
  title: NAME_HINT,
  subtitle: inName('sub ?title, sub ?heading, tagline, kicker, badge, label, caption'),
  byline: inName('meta\\w*, byline, info, details?, header, credits?, date\\w*, time\\w*'),
  /** A former price, a saving or a charge. */
  former: inName(`
    (?:price)?old(?:price)?, was(?:price)?, previous, before, original, list ?price, regular, compare, rrp, msrp, uvp, strike\\w*,
    crossed, through, save, savings?, shipping, delivery, instal?ments?, monthly, finance, per unit, ex(?:cl|cluding)? (?:vat|tax), subtotal`),
  present: inName('current, now, final, sale, special, main, primary, average, avg, overall'),
  updated: inName('updated?, modified, edited, last\\w*, joined, registered'),
  count: inName('count, num, number, total, votes, stats?'),
  content: inName('content, body, text, message, description, desc, excerpt, summary, entry'),
  furniture: inName(
    'share, social, buttons?, btn, menu, tags?, breadcrumbs?, crumbs?, signature, quote, tool\\w*, actions?, logo, filters?, facets?, pag(?:er|ing|ination)',
  ),
  /** Adverts, and things other than the page's subject. */
  others: inName(`
    related, similar, recommend\\w*, sponsor\\w*, ads?, advert\\w*, promos?, up ?sells?, cross ?sells?, nearby, trending, popular,
    recent(?:ly)?, latest, also, competitors?, newsletter, cookies?, mini ?cart, widget, teasers?`),
  advert: inName('ads?, advert\\w*, sponsor\\w*, banner'),
  comments: inName('comments?, commentlist, replies, testimonials?'),
};

/** An error's notice that is no thing's name. */
export const SURE_ERROR = someWord(`
  [45]\\d\\d, page, site, service, server, listing, session, domain, oops, whoops, sorry, error, results?, nothing,
  seite, fehler, erreur, p[aá]gina`);
