// What the page is about, and how far each part of it belongs to that.

/** Which line names the page's subject. */
export const subject = {
  /** A top heading that the title repeats. */
  best: 0.98,
  /** The share of a line's score that is agreement with the title, and the same where the title says nothing. The rest is prominence. */
  titleShare: 0.55,
  untitledShare: 0.15,
  /** The power to which the share of the title's part that a line repeats is raised: titles add much. */
  recall: 0.35,
  /** The agreement of a heading that a title starts with, however the title goes on. */
  opensTitle: 0.88,
  /** Agreement with a later part of the title, and with the address alone. */
  laterPart: 0.8,
  inAddress: 0.6,
  /** Prominence by heading level, then for large, named, bold and plain text, and the factor for a link. */
  levels: [0, 1, 0.8, 0.65, 0.55, 0.5, 0.5],
  large: 0.7,
  named: 0.55,
  bold: 0.45,
  plain: 0.15,
  link: 0.75,
  /** Less agreement than this is chance, and only the likeliest lines are scored in full. */
  leastAgreement: 0.25,
  mostLines: 16,
  /** The factor for a heading's second line. */
  laterLine: 0.6,
  /** In pixels, and in characters. */
  largeText: 20,
  longest: 200,
  region: { main: 1, header: 0.92, aside: 0.8, navigation: 0.6, footer: 0.5 },
  folded: 0.8,
  /** Words such as "Overview"; the site's name where the page has another; one of over two top headings. */
  generic: 0.4,
  siteName: 0.47,
  oneOfMany: 0.85,
  /** The score of the title itself, which a line must beat. */
  titleAlone: 0.42,
  /** The content opens with this many lines. */
  openingLines: 3,
};

/** The title of the card that holds a record, at the end of an article. Distances are in boxes. */
export const card = {
  best: 0.88,
  /** How much of the page's subject it must repeat. */
  alike: 0.3,
  /** Lower headings name its parts. */
  lowestLevel: 3,
  /** It stands this far after the page's heading at least, this far before the list at most, and this far into its block. */
  leastArticle: 4,
  reach: 70,
  mostBefore: 8,
};

/** How far a box belongs to what the page is about. */
export const standing = {
  region: { main: 1, aside: 0.75, header: 0.42, footer: 0.42, navigation: 0.4 },
  /** A header or footer that names the page's subject. */
  ownMargin: 0.9,
  folded: 0.85,
  /** Adverts and related items; what visitors wrote. */
  otherThings: 0.3,
  comments: 0.5,
  /** A group with more than this share of the page's boxes is a wrapper, whatever its name. */
  mostOfPage: 0.6,
  /** Far from the subject `loss` is lost, and half of that at `half` boxes. */
  afterSubject: { loss: 0.2, half: 80 },
  beforeSubject: { loss: 0.4, half: 20 },
};

/** The small blocks that show other things, each with its own price or state. */
export const otherCard = {
  /** What is left to a value on one. */
  left: 0.3,
  /** In boxes; and in characters, the link that is a name and no menu's item. */
  largest: 16,
  longName: 25,
};
