// This folder holds every number that scoring uses. A score runs from 0 to 1 and says how likely a candidate is to be
// right; the weights of a locator are factors of that score unless they say otherwise.
//
// How candidates are chosen among, reconciled, and let through the page gate.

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

/** What makes a page one of a type. */
export const gate = {
  /** The score that a value needs to count towards `needsAny`. */
  least: 0.45,
  /** The same for a value of a nested record, unless another is `sure` or two different fields are `likely`. */
  sure: 0.74,
  likely: 0.65,
};
