/** One entry of a set of `identity`, such as `name`, `city?` or `~title`. */
export interface IdentityTerm {
  /** A dotted path, or `_site`. */
  path: string;
  /** Written with `~`: the values need only be alike. */
  alike: boolean;
  /** Written with `?`: the values must agree only where both records have one. */
  optional: boolean;
}

export function identityTerm(written: string): IdentityTerm {
  return { path: written.replace(/^~|\?$/g, ''), alike: written.startsWith('~'), optional: written.endsWith('?') };
}
