import type { Element } from 'domhandler';
import type { Controls } from './controls.js';
import { type Effect, STRING, unquoted } from './handlers.js';

type Postback = Pick<Effect, 'action'> & { formId?: string; values: string[] };

/** The calls by which server frameworks send a form from a link. Each is given its call's strings, and gives names and values in turn. */
const CALLS: [call: RegExp, read: (strings: string[]) => Postback][] = [
  // ASP.NET Web Forms
  [/__doPostBack\(/, ([target = '', argument = '']) => ({ values: webFormsEvent(target, argument) })],
  [
    /WebForm_PostBackOptions\(/,
    ([target = '', argument = '', , action]) => ({ values: webFormsEvent(target, argument), action }),
  ],
  // Jakarta Faces: Mojarra, PrimeFaces and MyFaces
  [/(?:jsfcljs|mojarra\.cljs|PrimeFaces\.addSubmitParam)\(/, ([formId, ...values]) => ({ formId, values })],
  [
    /(?:oamSubmitForm|oam\.submitForm)\(/,
    ([formId, link = '', ...rest]) => ({ formId, values: [`${formId}:_idcl`, link, ...rest.slice(rest.length % 2)] }),
  ],
];

const webFormsEvent = (target: string, argument: string) => ['__EVENTTARGET', target, '__EVENTARGUMENT', argument];

/** The arguments of a call, which may hold one call of their own. */
const ARGUMENTS = new RegExp(String.raw`^(?:${STRING}|\([^()]*\)|[^'"()])*(?=\))`);

/** What a framework's postback sends, such as `__doPostBack('grid', 'Page$Next')`. */
export function postbackOf(controls: Controls, element: Element, handler: string): Effect | undefined {
  // The call may stand in a string, for `setTimeout` or a chain of handlers.
  const code = /\(\s*\\'/.test(handler) ? handler.replaceAll("\\'", "'") : handler;
  for (const [call, read] of CALLS) {
    const written = ARGUMENTS.exec(code.split(call)[1] ?? '')?.[0];
    // A value that is computed cannot be known.
    if (!written || written.replace(new RegExp(STRING, 'g'), '').includes('+')) continue;
    const strings = (written.match(new RegExp(STRING, 'g')) ?? []).map(unquoted);
    if (strings.length === 0) continue;
    const { formId, values, action } = read(strings);
    // A submit button sends the form by itself, and its options say so with a last `false`.
    if (/,\s*false\s*$/.test(written)) return { values: new Map(), action: action || undefined };
    const form =
      controls.forms.find(({ attribs }) => formId && (attribs.id === formId || attribs.name === formId)) ??
      controls.formOf(controls.fields.find(({ attribs }) => attribs.name === '__VIEWSTATE') ?? element);
    const pairs = values.flatMap((name, at) =>
      at % 2 || at + 1 === values.length ? [] : [[name, values[at + 1] ?? ''] as const],
    );
    return form && { form, values: new Map(pairs), action: action || undefined };
  }
  return undefined;
}
