// How labels are recognised, and values read beside them.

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
  /** A label and its value that run on inside a link to elsewhere are an advert's, not the subject's. */
  inPitch: 0.6,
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

/** How well a printed value fits its field. */
export const reading = {
  /** The fit of a relative time, which gives way to the one that its element states. */
  vague: 0.8,
  /** A struck-out value is one that no longer holds. */
  struck: 0.1,
  /** Beside a label, the least sure form, such as a number with no unit; less by `distinctForm` where the type's forms are distinct. */
  bareForm: 0.88,
  distinctForm: 0.4,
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
  /** What was typed or chosen in a form, beside its caption. */
  filledIn: 0.7,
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
