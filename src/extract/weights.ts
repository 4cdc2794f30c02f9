// Every number that scoring uses. A score runs from 0 to 1 and says how likely a candidate is to be right;
// the weights of a locator are factors of that score unless they say otherwise.

/** How the scorer picks among a field's candidates. */
export const choice = {
  /** Below this, a value is not worth giving. */
  least: 0.3,
  /** How much of its score a second kind of locator adds to a value that they agree on. */
  otherLocator: 1,
  /** The same, when one locator finds the value again: pages repeat their mistakes too. */
  sameLocator: 0.3,
  /** A rival with this share of the winner's score makes the field ambiguous. */
  tie: 0.97,
  /** The confidence that is lost to a rival as strong as the winner. */
  rivalry: 0.45,
};

/** How well a printed value fits its field. */
export const reading = {
  /** A struck-out value is one that no longer holds. */
  struck: 0.1,
};
