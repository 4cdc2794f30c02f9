// As much of Standard Schema (standardschema.dev) as is used here, and the types of what is read by one.

export interface Issue {
  readonly message: string;
  readonly path?: readonly (PropertyKey | { readonly key: PropertyKey })[] | undefined;
}

interface Validation {
  readonly value?: unknown;
  readonly issues?: readonly Issue[] | undefined;
}

type Converter = (options: { target: 'draft-2020-12'; libraryOptions?: Record<string, unknown> }) => object;

/** A schema of Zod, Valibot, ArkType or another library that follows Standard Schema. */
export interface StandardSchema {
  readonly '~standard': {
    readonly vendor: string;
    readonly types?: { readonly output: unknown } | undefined;
    readonly validate: (value: unknown) => Validation | Promise<Validation>;
    readonly jsonSchema?: { readonly input: Converter; readonly output: Converter };
  };
}

type Whole = Date | URL | RegExp | ReadonlyMap<unknown, unknown> | ReadonlySet<unknown> | ((...args: never) => unknown);

type WithNulls<Output> = Output extends Whole | string | number | boolean | bigint
  ? Output
  : Output extends readonly (infer Item)[]
    ? WithNulls<Item>[]
    : Output extends object
      ? { [Key in keyof Output]: WithNulls<Output[Key]> | null }
      : Output;

/** A schema's output as a page gives it: any field is null where the page lacks it. An untyped schema stays untyped. */
export type Found<Schema extends StandardSchema> = 0 extends 1 & Schema
  ? Schema
  : WithNulls<NonNullable<NonNullable<Schema['~standard']['types']>['output']>>;

/** One record, whether the schema is of one or of an array of them. */
export type FoundRecord<Schema extends StandardSchema> = 0 extends 1 & Schema
  ? Schema
  : Found<Schema> extends readonly (infer Item)[]
    ? Item
    : Found<Schema>;
