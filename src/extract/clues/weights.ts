// The votes of a field that has `clues`. Unlike the scores of the other locators they add up, and are not shares of 1.

/** For a single value. */
export const clues = {
  /** Below this total nothing is given: it takes one sound clue, or two weak ones. */
  least: 1.9,
  label: 3.2,
  /** The words before the value, and those after it, which may change from page to page. */
  after: 1.6,
  before: 1.1,
  /** A selector that ends on a class, an id or the top heading, and one that ends on a bare tag. */
  named: 3,
  unnamed: 2.2,
  /** A path that is anchored on words, one that only counts elements, and one to text that is not printed. */
  anchored: 2.2,
  position: 1.3,
  unprinted: 3,
  /** A path that counts elements, where no selector could be had. */
  onlyPosition: 2.4,
  /** For a `heading` field: being the top heading, and making up the page's title. */
  topHeading: 1.6,
  title: 1.8,
  /** The embedded property that was learned; a `<meta>` value; the name of the page's own thing. */
  property: 3.2,
  meta: 1.8,
  subjectProperty: 1.8,
  /** Standing in elements that are named as before. */
  names: 1.6,
  /** Being the only text of a formal shape, by at least the likeness `sameShape`. */
  onlyShape: 1.2,
  sameShape: 0.85,
  /** For each unit of likeness above `fairShape`, or against for each below: for prices and codes, and for words. */
  formalShape: 3.5,
  wordShape: 1.2,
  fairShape: 0.72,
  /** Being named in the page's title, as the example was. */
  titled: 0.8,
  /** For a hundred characters: of two readings that fit alike, the whole is right. */
  longer: 0.5,
  /** The most that a formal shape takes away, and the likeness below which it speaks of another thing. */
  worstShape: -1.3,
  otherShape: 0.45,
  /** Not being a value of the field's type. */
  unreadable: -1.5,
  /** Reaching as far as the example did. */
  extent: 0.4,
  /** A candidate of the locators that need no example, times its score. */
  others: 1.2,
  /** The share that a place gets of the votes for the same value in other places. */
  elsewhere: 0.7,
  /** A clue that points at n places gives each 1/n to this power of its vote. */
  repeated: 0.5,
  repeatedLabel: 0.2,
  repeatedName: 0.35,
  struck: -2.5,
  aside: -0.3,
  /** Being a label itself. */
  caption: -4,
  /** The field's label is on the page, once, and beside something else. */
  labelElsewhere: -0.8,
  /** Having a label that is not the field's, or the very one that used to follow the value. */
  otherLabel: -2,
  neighboursLabel: -3,
  /** How fast the score rises with the total, and the share of it lost to a rival within `clearLead`. */
  steepness: 0.7,
  rivalry: 0.35,
  clearLead: 2,
};

/** The same, for a list. */
export const clueLists = {
  least: 2,
  /** A selector with a name in it, and one of bare tags. */
  css: 3,
  bareCss: 1.2,
  path: 2,
  /** The embedded property that was learned, and one that is only named as the list was. */
  property: 4,
  likeProperty: 3,
  /** Any embedded list, when its items open with numbers as the example's did. */
  anyProperty: 0.6,
  /** The share of a vote that passes to a list that says the same. */
  echo: 0.9,
  label: 2.5,
  /** So many characters past its caption, a list is no longer under it. */
  reach: 250,
  /** What is left of a caption's vote past the next heading of its rank, which is seldom a mere subheading. */
  pastHeading: 0.3,
  names: 2,
  others: 1,
  shape: 4,
  fairShape: 0.55,
  /** For a list whose items opened with numbers: the vote if all do, and against if none does. */
  counted: 1.5,
  /** Looks alone elect no list: the other votes must come to this. */
  leastPointed: 0.4,
  /** Times the logarithm of a list's length: of two readings that fit alike, the fuller is right. */
  longer: 0.1,
  /** One section of a longer list, and a list of one item. */
  partial: -0.8,
  single: -0.5,
  /** Items with other text between them, which are seldom the whole of each entry. */
  scattered: -0.6,
};
