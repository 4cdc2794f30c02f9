import * as z from 'zod';
import { STATUSES, type Status } from '../../support/status.js';
import { RATE } from '../spans.js';
import { anything, flag, keys, looseText, named, oneOrMany, optionalText, secretNames, span, texts } from './parts.js';
import { locatingKeys, shapingKeys, type WrittenField, type WrittenFields } from './type.js';

const requestKeys = {
  url: optionalText(
    'The address. Each {{ }} is escaped as one path segment or query value; exactly one {{ }} is taken whole.',
  ),
  params: texts.optional().describe('Query parameters. One whose value is missing is dropped.'),
  method: optionalText('The HTTP method. Default: POST with "form" or "json", otherwise GET.'),
  headers: texts.optional().describe('Request headers.'),
  form: texts.optional().describe('A body of form fields.'),
  json: anything.optional().describe('A JSON body. Its strings may hold {{ }}.'),
};

const letShape = keys({
  value: anything.optional().describe('A value. Its strings may hold {{ }}.'),
  ask: optionalText('A query whose answer the name holds.'),
  with: texts.optional().describe('The arguments for "ask".'),
  ...requestKeys,
  optional: flag("A failure only leaves the name unset, and does not become the source's status."),
  timeout: span.optional().describe('How long to wait for it. An optional name that hangs then holds nothing up.'),
});

const step = keys({
  open: optionalText('Loads an address.'),
  fill: texts.optional().describe('Fills in form controls, each found by its label or name.'),
  click: looseText.optional().describe('Follows the link, or submits the form, that has these words.'),
  wait: optionalText('Pauses for a span of time, or until a text or CSS selector is on the page.'),
});

const selectorKeys = { css: optionalText('A CSS selector.'), path: optionalText('An LPath.') };

const reply = keys({
  file: z.string().describe('The file that holds the body, from the folder of this template.'),
  status: z.int().min(200).max(599).optional().describe('The HTTP status. Default: 200.'),
  contentType: optionalText("The Content-Type header. Default: by the file's extension."),
});

const example = keys({
  query: optionalText('The query to run. Default: the first that takes these arguments.'),
  args: z.record(z.string(), anything).optional().describe("The query's arguments."),
  now: optionalText('The time on the clock, as in 2026-05-04T09:00:00Z.'),
  replies: z
    .record(z.string(), z.union([z.string(), reply]))
    .optional()
    .describe('For each address, the file that holds its reply.'),
  page: z
    .union([
      z.string(),
      keys({ file: reply.shape.file, contentType: reply.shape.contentType, url: optionalText("The page's address.") }),
    ])
    .optional()
    .describe('A saved page that is read with no query and no request, as "extract" reads it.'),
  har: optionalText('A HAR file that holds the replies.'),
  secrets: texts.optional().describe('Stand-ins for the template\'s "secrets".'),
  expect: anything.optional().describe('A subset of the record, or a list of such subsets. Null asserts absence.'),
  status: z
    .enum(Object.keys(STATUSES) as Status[])
    .optional()
    .describe('The status that the source must end with. Default: OK.'),
});

/** Known here only so that using one gets an explanation; the JSON Schema forbids them. */
const typeOnlyKeys = Object.fromEntries(
  Object.entries(shapingKeys).map(([key, shape]) => [
    key,
    shape.meta({ description: 'Only the type may set this.', not: {} }),
  ]),
);

const field: z.ZodType<WrittenField> = keys({
  ...typeOnlyKeys,
  ...locatingKeys,
  fields: z.lazy(() => fields.optional()).describe('The same, for the fields of a nested record.'),
});

const fields: z.ZodType<WrittenFields> = named(z.union([z.string().meta({ not: {} }), field]));

export const templateShape = keys({
  type: optionalText('The type that this site gives. Default: the one that its folder is named after.'),
  description: optionalText('A note for whoever reads the file.'),
  ...requestKeys,
  hosts: oneOrMany(z.string())
    .optional()
    .describe('Further hosts on which an address that is taken whole may be; "any" for every public host.'),
  query: oneOrMany(z.string()).optional().describe("Which of the type's queries it serves. Default: all."),
  let: named(letShape).optional().describe('Names for later expressions, in order: each a value, an ask or a request.'),
  when: looseText.optional().describe('A JSONata condition. False skips the source.'),
  each: z
    .union([z.string(), z.array(anything)])
    .optional()
    .describe('A list, or JSONata that gives one: the request runs once for each "item".'),
  prefer: looseText
    .optional()
    .describe('JSONata that rates an "item". A single query gets what the highest agree on; the rest is AMBIGUOUS.'),
  data: optionalText(
    'JSONata that reshapes a JSON, XML or CSV "reply", or a page\'s "reply.state", into one record or a list.',
  ),
  fields: fields.optional().describe('Replaces the type\'s field keys, key by key, but never "is" or the shape.'),
  items: keys(selectorKeys).optional().describe("Selects the groups that are a list query's records."),
  best: z
    .union([z.literal('row'), keys({ css: z.string().describe('A CSS selector for the links of the results.') })])
    .optional()
    .describe('For a single query whose page lists results: open the best of these links, or take the best "row".'),
  steps: z.array(step).optional().describe('What to do after "url" has loaded.'),
  login: keys({
    when: looseText.optional().describe('A condition over "response" that shows a login is needed. Default: always.'),
    steps: z.array(step).describe('How to log in.'),
  })
    .optional()
    .describe('Logs in when its condition holds, and repeats the request.'),
  secrets: secretNames.optional().describe('The environment names that expressions may see as secrets.NAME.'),
  next: z
    .union([
      keys({
        auto: flag('Finds the next page by itself. Beside another key, it does so where that finds none.'),
        label: oneOrMany(looseText).optional().describe('The words of the link to the next page.'),
        ...selectorKeys,
        url: optionalText('The address of the next page, with {{ }} over "reply".'),
        max: z.int().min(1).optional().describe('The most pages to read. Default: 10.'),
      }),
      z
        .string()
        .regex(/^auto$/, '"auto" or a map of keys')
        .meta({ enum: ['auto'] }),
    ])
    .optional()
    .describe('How to reach the next page of a list. "auto" finds it.'),
  details: flag("What a list's item lacks is read from its own page, when it is selected."),
  notFound: looseText
    .optional()
    .describe('A condition over "response" and "reply" that means there is no such thing, beside 404 and 410.'),
  render: optionalText('"browser" runs the page\'s scripts. A plugin may add other renderers.'),
  capture: optionalText(
    'With "render: browser": a glob, as in /api/search*. The page\'s own request that fits it is the "reply".',
  ),
  images: flag("Reads the text in the page's images."),
  rate: z
    .string()
    .regex(RATE, 'a rate, such as 1/2s or 600/min')
    .optional()
    .describe('The most requests to the host, as in 1/2s or 600/min. The strictest template wins.'),
  concurrency: z
    .int()
    .min(1)
    .optional()
    .describe('The most requests in flight to the host. The strictest template wins. Default: 6.'),
  needsContact: flag('The terms of the site ask for a contact in the User-Agent, so "serve" warns when there is none.'),
  robots: flag('False is for a documented API, whose terms govern in place of robots.txt.'),
  cacheFor: span.optional().describe('How long a reply may be reused, whatever its headers say.'),
  locale: optionalText('The BCP 47 tag that decides how numbers and dates are read.'),
  timezone: optionalText('The IANA zone in which times are read and shown.'),
  asOf: optionalText('When the data was true, with {{ }} over "reply"; or the field that holds that time.'),
  trust: z.number().min(0).max(1).optional().describe('How far to believe this site, from 0 to 1. Default: 1.'),
  fallback: flag('The site only fills in what no other source gives, and adds no item to their lists.'),
  upstream: optionalText('The database behind the site. Templates with one upstream vote once.'),
  credit: optionalText("The attribution that the site's terms ask for."),
  enabled: flag('False turns the template off.'),
  examples: z
    .array(example)
    .optional()
    .describe('Saved replies and what they must give, which "semole check" replays.'),
});

export type WrittenTemplate = z.infer<typeof templateShape>;
export type WrittenRequest = z.infer<z.ZodObject<typeof requestKeys>>;
export type WrittenLet = z.infer<typeof letShape>;
export type WrittenStep = z.infer<typeof step>;
export type WrittenExample = z.infer<typeof example>;
