// What a template points at, and what the page tells programs.

/** A field's own `path` and `css`. */
export const address = {
  /** The score of a value that one of them finds. */
  hit: 0.98,
  /** Of several addresses the first comes first: each later one keeps this share. */
  later: 0.8,
  /** What is left of the other locators' scores once an address has found a value. */
  overruled: 0.45,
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

/** The key in a page's address. */
export const urlKey = {
  /** One that the page prints too, one that it does not, and the factor for any but the last. */
  printed: 0.55,
  unprinted: 0.4,
  earlier: 0.8,
};
