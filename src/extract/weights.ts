// Every number that scoring uses. A score runs from 0 to 1 and says how likely a candidate is to be right;
// the weights of a locator are factors of that score unless they say otherwise.

/** How the scorer picks among a field's candidates. */
export const choice = {
  /** Below this, a value is not worth giving. */
  least: 0.35,
  /** The same, once rivals have taken their share. */
  leastConfidence: 0.3,
  /** How much of its score a second kind of locator adds to a value that they agree on. */
  otherLocator: 1,
  /** The same, when one locator finds the value again: pages repeat their mistakes too. Each further time adds less. */
  sameLocator: 0.3,
  /** A rival with this share of the winner's score makes the field ambiguous. */
  tie: 0.97,
  /** The confidence that is lost to a rival as strong as the winner. */
  rivalry: 0.45,
};

/** A field's own `path` and `css`. */
export const address = {
  /** The score of a value that one of them finds. */
  hit: 0.98,
  /** Of several addresses the first comes first: each later one keeps this share. */
  later: 0.8,
  /** What is left of the other locators' scores once an address has found a value. */
  overruled: 0.45,
};

/** How well a printed value fits its field. */
export const reading = {
  /** A struck-out value is one that no longer holds. */
  struck: 0.1,
  /** Beside a label, the least sure form, such as a number with no unit; less by `distinctForm` where the type's forms are distinct. */
  bareForm: 0.88,
  distinctForm: 0.4,
};

/** How surely some words on the page are a field's label. */
export const caption = {
  /** Each place further down the field's labels costs this much, down to `lastLabel`. */
  laterLabel: 0.035,
  lastLabel: 0.93,
  /** For each word that the caption adds: one that changes nothing, one before ("List price"), one after ("Price drop"). */
  harmlessWord: 0.96,
  wordBefore: 0.82,
  wordAfter: 0.62,
  /** A caption that is a label without its filler ("Phone" for "Phone number"), or only its last word. */
  withoutFiller: 0.88,
  lastWord: 0.5,
  /** Another form of the label's word: "Directed by" for "Director". */
  kindred: 0.85,
  /** A word before, where nothing marks the line as a caption: "About the author". */
  wordBeforeUnmarked: 0.68,
  /** A word before a label that is only a preposition, and so takes its meaning from that word: "Sold by". */
  wordBeforePreposition: 0.55,
  /** A label in a sentence, whatever the words around it. */
  prose: 0.62,
  /** A label that stands where a value does: "Course: Main course". */
  inValue: 0.3,
  /** A caption with no colon that stands apart, and one that runs on into other text. */
  noColon: 0.95,
  runsOn: 0.85,
  /** With no colon, a link is mostly a menu's item or a tab, and a control is a button. */
  link: 0.55,
  control: 0.3,
};

/** How surely a place belongs to a label, where the rest of its line or the next block is 1. */
export const place = {
  below: 0.98,
  /** A value over its caption: when the layout says so, and when it only allows it. */
  above: 0.92,
  maybeAbove: 0.3,
  /** Plain words beside a plain label might be the next label. */
  unsure: 0.8,
  /** That nothing stands beside words that are not marked as a caption, and may be a mere heading. */
  unmarkedBlank: 0.7,
  /** The block after the one that the label ends. */
  outside: 0.7,
};

/** How well a typed value beside a label fits. */
export const value = {
  /** An address whose first part has no known form. */
  looseAddress: 0.9,
  /** For each word between the label and the value: after a colon or in a cell, and in running text. */
  wordBetween: 0.92,
  wordBetweenUnmarked: 0.75,
};

/** How well free text beside a label fits. */
export const words = {
  /** The first of many lines under a heading, where one is wanted, and the first of many links or cells. */
  firstOfMany: 0.6,
  firstOfMenu: 0.3,
  /** A value that should be a name and reads as a sentence: after a colon, and under a heading. */
  wordy: 0.75,
  wordyUnmarked: 0.35,
  /** Past these lengths, in characters, a value that should be short is more likely a paragraph. */
  longestMarked: 160,
  longestUnmarked: 90,
  tooLongMarked: 0.5,
  /** Under this length, a passage is more likely a tab or a button. */
  shortPassage: 30,
  tooShort: 0.4,
  /** A link such as "See all", a control's text, and a heading as high as the label. */
  action: 0.1,
  control: 0.3,
  nextHeading: 0.2,
  /** The paragraph after a caption that has a paragraph to itself, where its neighbours share theirs with their values. */
  nextParagraph: 0.3,
  /** Words over their label in no larger type. */
  above: 0.5,
  /** Words that run on from a label: after "by" or as a code; in lower case; any others. */
  ledIn: 0.9,
  sentence: 0.15,
  unmarked: 0.3,
  /** The fit from which a typed field takes its part of a shared label's text. */
  sharedFit: 0.5,
  /** The lines under a heading, read as a list. */
  section: 0.5,
};

/** The label locator's own weights. */
export const label = {
  /** A whole caption with a fitting value beside it. */
  best: 0.97,
  /** A label under this score is not read at all. */
  least: 0.28,
  /** What words after the label cost free text, beyond the cost of each; what a sentence costs it, and a typed value of the subject. */
  qualifiedText: 0.7,
  proseText: 0.4,
  proseValue: 0.8,
  /** From this score, a label with nothing beside it means that the page has no such value. */
  sure: 0.8,
  /** The share of its doubt that free text loses when the page's title has it too. */
  inTitle: 0.5,
  /** The address of a link whose words are the label. */
  ownLink: 0.7,
  /** In a row of values, the subject's own comes first. */
  laterCell: 0.7,
  /** One side of a label wins outright when the other has under this share of its score. */
  clearSide: 0.8,
  /** A caption that looks the same this many times, beside different values, is `repeated`. */
  repeats: 3,
  repeated: 0.5,
  /** A column of several rows is about other things than the subject, and one of `longColumn` rows surely so. */
  inColumn: 0.6,
  longColumn: 4,
  inLongColumn: 0.25,
  /** A weaker label's value, where a sure label has a blank beside it. */
  besideBlank: 0.4,
};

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

/** Values that no label names, believed for their form. Their standing counts twice. */
export const distinct = {
  /** The `distinctness` from which a value type is sought at all. */
  least: 0.65,
  /** For the field that is named after its value type, for the only one of that type, and for a long `match`. */
  best: 0.8,
  otherName: 0.55,
  pattern: 0.5,
  shortestMatch: 10,
  /** After a caption that the type does not know; in a line over `longestLine` characters; after another value. */
  otherCaption: 0.6,
  inProse: 0.6,
  longestLine: 160,
  later: 0.9,
  /** This many different values belong to a list of other things. */
  many: 5,
  oneOfMany: 0.55,
  /** Lines that are longer, or stand lower, are not searched, and weaker forms are not offered. */
  leastFit: 0.5,
  longestPassage: 400,
  leastStanding: 0.55,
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

/** Values that are believed because the type names them in `suchAs`. */
export const suchAs = {
  /** Under `gate.least`: such a word alone does not make a page one of the type. */
  best: 0.44,
  /** How far after the subject it is sought, in boxes, and in which lines. */
  reach: 25,
  longestLine: 120,
  leastStanding: 0.7,
};

/** What makes a page one of a type. */
export const gate = {
  /** The score that a value needs to count towards `needsAny`. */
  least: 0.45,
  /** The same for a value of a nested record, unless another is `sure` or two of different types are `likely`. */
  sure: 0.74,
  likely: 0.65,
};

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

/** What a page tells programs: JSON-LD, microdata, RDFa and Open Graph. */
export const embedded = {
  /** The first property of the one thing that has the type's kind and the subject's name. */
  best: 0.93,
  /** A name is the subject's from this likeness; a thing of another kind needs `sameName`. Within `asAlike` of the best, all count. */
  alike: 0.55,
  sameName: 0.8,
  asAlike: 0.05,
  /** The only thing of the kind, when it has no name, or another than the subject's; one of many that all do. */
  unnamed: 0.92,
  otherName: 0.8,
  oneOfMany: 0.25,
  /** A thing that is only another's property, such as its publisher. */
  incidental: 0.4,
  /** A thing with the subject's name that is not of the type's kinds, and the same for a type that states none. */
  otherKind: 0.46,
  unstatedKind: 0.8,
  /** For each place further down the field's properties, down to `lastProperty`. */
  laterProperty: 0.95,
  lastProperty: 0.75,
  /** Where one property has several values that differ. */
  firstOfSeveral: 0.7,
  laterOfSeveral: 0.5,
  /** A captioned `additionalProperty`, and a nested record's field that is read from the outer thing. */
  stated: 0.85,
  flattened: 0.8,
  /** A `<meta>` that the field names in full, one that ends in its name, and the title. */
  namedMeta: 0.85,
  meta: 0.7,
  titleMeta: 0.44,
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
export const sideAmount = { said: 0.35, named: 0.5 };

/** The key in a page's address. */
export const urlKey = {
  /** One that the page prints too, one that it does not, and the factor for any but the last. */
  printed: 0.55,
  unprinted: 0.4,
  earlier: 0.8,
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

/** Disagreements between locators that have a known cause. */
export const reconciling = {
  /** The score from which a heading outweighs a label, and how many boxes under it a label may outweigh it. */
  firmHeading: 0.6,
  underHeading: 12,
  /** What is left to the side that loses. */
  overruled: 0.55,
  /** From these scores a printed value, or a printed state, outweighs embedded data that the page does not bear out. */
  plainlyPrinted: 0.72,
  plainState: 0.65,
  /** From this score a printed value bears embedded data out. */
  backing: 0.25,
  /** From this score embedded data outweighs what is printed less plainly. */
  firm: 0.75,
};

/** The small blocks that show other things, each with its own price or state. */
export const otherCard = {
  /** What is left to a value on one. */
  left: 0.3,
  /** In boxes; and in characters, the link that is a name and no menu's item. */
  largest: 16,
  longName: 25,
};

/** Application state in a page's scripts. */
export const state = {
  /** For an object with the subject's name, from the likeness `alike`, and for one under the type's name. */
  named: 0.75,
  alike: 0.7,
  keyed: 0.6,
  /** A whole amount of four digits or more. */
  maybeCents: 0.62,
  /** It is not consulted for a field that has a candidate this good. */
  enough: 0.5,
  /** A page of no more boxes than this may be a shell that its scripts fill. */
  shell: 80,
  mostObjects: 4,
  /** How well a text must fit the field's value type. */
  leastFit: 0.35,
};
