// Printed values that no label stands beside.

/** Values that no label names, believed for their form. Their standing counts twice. */
export const distinct = {
  /** The `distinctness` from which a value type is sought at all. */
  least: 0.65,
  /** For the field that is named after its value type, for the only one of that type, and for a long `match`. */
  best: 0.8,
  otherName: 0.55,
  pattern: 0.5,
  tellingPattern: 0.7,
  shortestMatch: 10,
  /** After a caption that the type does not know; in a line over `longestLine` characters; after another value. */
  otherCaption: 0.6,
  inProse: 0.6,
  longestLine: 160,
  later: 0.9,
  /** After other words in a link to elsewhere. */
  inPitch: 0.35,
  /** This many different values belong to a list of other things. */
  many: 5,
  oneOfMany: 0.55,
  /** Lines that are longer, or stand lower, are not searched, and weaker forms are not offered. */
  leastFit: 0.5,
  longestPassage: 400,
  leastStanding: 0.55,
};

/** Values with no label that stand out by the page's subject. Distances are in boxes. */
export const prominent = {
  best: 0.8,
  /** A value's score is its appeal to this power, and its share of the greatest appeal to the next. */
  softening: 0.5,
  contrast: 1.5,
  /** The distance that halves the appeal of an amount, and of a state; before the subject, each box counts `before` times. */
  halfDistance: 40,
  halfDistanceOfState: 200,
  before: 2.5,
  /** So many other letters on its line halve it too. */
  halfLetters: 40,
  /** For bold type, an element named after the field, and the most for large type. */
  bold: 1.2,
  named: 1.4,
  largest: 2,
  /** An amount on a link or button; a state in plain text, and on a link. */
  linked: 0.45,
  plainState: 0.95,
  linkedState: 0.7,
  /** A state that only a button's name tells, in no fewer characters than `shortestName`. */
  namedState: 0.6,
  shortestName: 9,
  leastFit: 0.7,
  /** Bounds on the work. */
  boxesBefore: 40,
  boxesAfter: 300,
  longestLine: 120,
  mostOffered: 4,
};

/** An amount that the words around it, or its element's name, set aside. */
export const sideAmount = { said: 0.35, labelledRate: 0.7, named: 0.5 };

/** Values that are believed because the type names them in `suchAs`. */
export const suchAs = {
  /** Under `gate.least`: such a word alone does not make a page one of the type. */
  best: 0.44,
  /** How far after the subject it is sought, in boxes, and in which lines. */
  reach: 25,
  longestLine: 120,
  leastStanding: 0.7,
};

/** Values that only their element's name labels. Their standing counts twice. */
export const hint = {
  best: 0.5,
  /** In characters: free text is shorter than this, and a passage is longer. */
  longestText: 80,
  /** Lines that stand lower are not read, nor more than this many for the subject. */
  leastStanding: 0.45,
  mostRead: 12,
  /** A name on this many different values is `repeated`. */
  repeats: 3,
  repeated: 0.45,
};

/** A list of plain values that fills a section of the page. Lengths are in characters. */
export const section = {
  best: 0.96,
  /** What each clue is worth alone: a whole heading, the author's name for the block, and items that fit `looksLike`. */
  heading: 0.82,
  name: 0.5,
  form: 0.55,
  /** A heading that is set as plain text or a link, at least `plainHeading`; one that goes on; one that has the label inside. */
  plainWhole: 0.85,
  plainHeading: 0.6,
  longerHeading: 0.75,
  insideHeading: 0.5,
  /** A list found from another clue may have lost its start, so the same one found from its heading is preferred. */
  unheaded: 0.97,
  /** Powers: of a list's standing, which a long page lowers unfairly, and of its length, in choosing among lists. */
  standing: 0.4,
  fullness: 0.05,
  /** For short items with no `looksLike`: this many links are a `menu`, and the factor where only a block's name leads to them. */
  menuLinks: 6,
  menu: 0.5,
  namedOnly: 0.8,
  /** A series in marked items; the other text before it that halves its appeal, and that ends the search. */
  marked: 1.5,
  halfLead: 400,
  longestLead: 900,
  /** Within this much text of a heading, another list's caption is the next tab's. */
  tabsLead: 40,
  /** How many other lines may part two entries of a list. */
  widestGap: 4,
  /** The share of items that must fit `looksLike` for full marks, and the factor where none does. */
  enoughAlike: 0.35,
  unlike: 0.65,
  /** What is lost where all items are links or buttons, or of the wrong length; and the factor for one unmarked line. */
  actions: 0.6,
  misfits: 0.5,
  loneLine: 0.6,
  /** From this length an item, or a passage, counts in full. */
  fullItem: 14,
  fullPassage: 60,
  longestItem: 160,
  longestHeading: 70,
  longestSubheading: 70,
  /** The score from which a label is a whole caption. */
  wholeCaption: 0.5,
  /** Bounds on the work: clues of each kind, and the boxes in a named block. */
  mostClues: 6,
  largestNamed: 300,
};
