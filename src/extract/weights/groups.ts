// How repeated groups and nested records are found and filled.

/** Which of a page's candidates count inside nested and repeated records. */
export const marking = {
  /** From this score up, a label has settled what its value is. */
  firm: 0.45,
  /** The same for free text, which a label can point to by mistake more easily. */
  firmText: 0.7,
  /** A value beside the label of its record, and not its own. */
  lead: 0.85,
  /** Below this score, words are not a record's label. */
  leastLabel: 0.4,
};

/** A cell under a header. */
export const header = {
  best: 0.92,
  /** Another line of the header's cell, before the label and after it. */
  lineBefore: 0.8,
  lineAfter: 0.4,
  /** A header over several columns, of which the first is taken. */
  spanning: 0.8,
};

/** A value with no label, inside a nested or repeated record. */
export const bare = {
  best: 0.72,
  /** A value type that is less distinct than this, or a form that fits less, needs a label. */
  leastDistinct: 0.3,
  leastFit: 0.6,
  /** Subtracted for each letter of other words in the value's element, down to `mentioned`. */
  otherLetter: 0.008,
  mentioned: 0.6,
  /** Words just before it may be a caption; with a colon they are one, and of something else. */
  wordsBefore: 0.85,
  /** The same in a link, which mostly leads to something else. */
  wordsOfLink: 0.55,
  otherCaption: 0.3,
};

/** The title of a list's item. These are scores, and what is added to them. */
export const titling = {
  heading: 0.72,
  /** For each level that a heading is above the lowest. */
  level: 0.01,
  /** Large, bold or a link, and for each further one of those. */
  emphasised: 0.52,
  furtherSign: 0.08,
  plain: 0.26,
  /** The other items have their titles in the same slot. */
  repeated: 0.18,
  surest: 0.92,
  /** Factors of a slot's worth: for each slot before it, and for saying the same in every item. */
  later: 0.9,
  constant: 0.3,
};

/** A field that is `near` another's value. */
export const nearness = {
  best: 0.85,
  /** In lines, on each side. */
  reach: 6,
  /** For each line, and each other value, that lies between. */
  eachStep: 0.8,
  before: 0.8,
};

/** What stands in for a label, inside a nested or repeated record. */
export const offering = {
  /** When this share of a list's items label a field, the others have a gap there. */
  usually: 0.34,
  /** How much of its doubt a weakly named value loses when every item has one under the same name. */
  habit: 0.4,
  leastHabit: 0.2,
  /** A label that scores below `sure`, where the other items all use another. */
  oddLabel: 0.4,
  sure: 0.7,
  /** With a labelled value this sure, no unlabelled one is sought. */
  settled: 0.55,
  leastBare: 0.3,
  /** An unlabelled value in a slot that no other item uses, and in one that all do. */
  irregular: 0.5,
  regular: 1.15,
  /** Any unlabelled value but the most prominent. */
  lessProminent: 0.7,
  /** Scores of an item's address: its title's link, or its only link. */
  titleLink: 0.85,
  onlyLink: 0.7,
};

/** How much of a record a part of the page holds. */
export const worth = {
  leastMark: 0.2,
  /** Any value of a field that is `near` another. */
  near: 0.4,
  /** Every title counts the same, however it stands out. */
  title: 0.55,
  /** Marks within this share of the best are its equals, and more of them than a record has room for count against it. */
  sameTier: 0.9,
  /** A field of a list inside the record. */
  inner: 0.5,
  /** This many times what a record has room for is a list of its own. */
  crowd: 4,
};

/** Which way to cut a page into a list is best. A cut scores the mean square of its items' worth, times these. */
export const listing = {
  /** The power of the number of items: below 1, so that a long menu does not beat a short list of real records. */
  count: 0.7,
  /** The list's label stands before it. */
  introduced: 1.4,
  /** An item with nothing that tells it from the others. */
  nameless: 0.4,
  /** When more than this share of the pieces are single records, the others are dropped. */
  mostlySingle: 0.7,
  /** An item of more than `roomy` boxes is divided by this power of how many times larger it is. */
  sprawl: 0.25,
  roomy: 50,
  /** Runs of blocks, where the page draws no item. */
  loose: 0.9,
  /** Columns of rows that only a style sheet, which was not seen, could have set side by side. */
  unseenColumns: 0.5,
  /** The share of the usual worth that makes a piece an item; more for one that is built like no other. */
  full: 0.45,
  fullWhenOdd: 0.8,
  /** A cut that has all the best one's items and more is taken if it has this share of its score. */
  wider: 0.35,
  /** Another listing of the same things has at least this share of the best one's score. */
  otherListing: 0.2,
  mostListings: 4,
  /** An item with the label of one twin record and not of the other. */
  halfTwins: 0.6,
  /** The least standing of a notice that a list is empty. */
  notice: 0.7,
};

/** Where the fields of a single nested record gather. */
export const gathering = {
  introduced: 1.5,
  /** How many boxes before a list its label may stand, past a header. */
  listLabelReach: 12,
  /** A place's worth is divided by this power of its boxes, counted from `leastSize`. */
  compact: 0.22,
  leastSize: 8,
  /** What a value with no label counts for. */
  bareShare: 0.7,
  /** A place this many boxes down the page counts half. */
  halfWayDown: 1500,
  /** The most blocks that one caption governs. */
  longestSection: 60,
  /** A labelled value just outside the place, and far from it; half of the difference is lost at `halfDistance` boxes. */
  beside: 0.9,
  far: 0.45,
  halfDistance: 20,
  /** In pixels: a value this large needs no label to be the record's. */
  largePrint: 22,
  /** An unlabelled value within `bareReach` boxes of the place. */
  bareBeside: 0.85,
  bareReach: 6,
  /** Under a header, any row but the first. */
  laterRow: 0.3,
  /** The first of `series` rows or more, which tell of other times as well. */
  firstOfSeries: 0.65,
  series: 4,
};

/** How values are shared between twin records. */
export const twinning = {
  /** No label says whose a value is: only its order, or that the other twin's label does not govern it. */
  unlabelled: 0.85,
  /** Values within this share of the best are the ones that are shared out in order. */
  sameTier: 0.8,
  /** A label with less than this share of the best one's score is ignored. */
  weakSign: 0.5,
  /** How many of each twin's labels before an item are tried as its header. */
  headerLabels: 6,
};

/** A value that an item takes from another listing of the same thing. */
export const lending = {
  borrowed: 0.9,
  /** The share of the other listings' values that must be equal. */
  agreed: 0.75,
};

/** What a list's items leave to the record around them. */
export const fencing = {
  /** A fact that every item repeats is also the owner's. */
  sameInAll: 0.8,
};
