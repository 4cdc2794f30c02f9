/** A parsed LPath. It is plain data. */
export interface Path {
  /** It starts with `/`, so that its first step looks at any depth. */
  absolute: boolean;
  steps: PathStep[];
}

export type PathStep = TagStep | TextStep | StringStep | PatternStep | AttributeStep;

/** No sign, `^`, `i$` and `$`. */
export type Axis = 'child' | 'ancestor' | 'descendant' | 'following';

const TEXT_NAMES = ['TEXT', 'LINE', 'NUMB', 'MESR', 'MONEY', 'DATE', 'PREFIX', 'POSTFIX'] as const;
export type TextName = (typeof TEXT_NAMES)[number];

interface NamedStep {
  axis: Axis;
  gate: GateTerm[];
  /** Any one of them must hold. */
  condition: ConditionTerm[];
  index?: Index;
}

export interface TagStep extends NamedStep {
  kind: 'tag';
  /** As written, or `*`. */
  name: string;
}

export interface TextStep extends NamedStep {
  kind: 'text';
  name: TextName;
}

export interface StringStep {
  kind: 'string';
  contains?: string;
  index?: Index;
}

export interface PatternStep {
  kind: 'pattern';
  pattern: string;
  index?: Index;
}

export interface AttributeStep {
  kind: 'attribute';
  name: string;
  index?: undefined;
}

export interface GateTerm {
  tag: string;
  negated: boolean;
}

export interface ConditionTerm {
  path: Path;
  negated: boolean;
}

/** `[2]`, `[?]`, `[%DELTA%]` and `[path]`. */
export type Index = { kind: 'at'; at: number } | { kind: 'query' } | { kind: 'each' } | { kind: 'path'; path: Path };

export const isTextName = (name: string): name is TextName => (TEXT_NAMES as readonly string[]).includes(name);

export const isTagOrTextStep = (step: PathStep): step is TagStep | TextStep =>
  step.kind === 'tag' || step.kind === 'text';

/** Whether the path gives a list. */
export const isIterated = (path: Path): boolean => path.steps.some((step) => step.index?.kind === 'each');

/** A tag as paths write it: in capitals, unless that would make it a word of the language. */
export function spellTag(name: string): string {
  const capitals = name.replace(/[a-z]+/g, (letters) => letters.toUpperCase());
  return isTextName(capitals) || capitals === 'STR' || capitals === 'RE' ? name.toLowerCase() : capitals;
}

/** What `STR("x")` compares: a text without its case and spacing. */
export const withoutCaseAndSpaces = (text: string): string => text.toLowerCase().replace(/\s+/g, '');
