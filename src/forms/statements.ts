import type { Element } from 'domhandler';
import type { Controls } from './controls.js';
import { type Effect, LONGEST_CODE, STRING, unquoted } from './handlers.js';

/** The variables of a handler or a function: each holds a text or an element. */
type Variables = Map<string, string | Element | undefined>;

const STATEMENT = new RegExp(String.raw`//.*|/\*[^]*?\*/|((?:${STRING}|[^;\n'"/]|/(?![/*]))+)`, 'g');
const TERM = new RegExp(String.raw`${STRING}|[\w$]+`, 'g');
const BY_ID = /^(?:document\.getElementById\(\s*['"]|(?:\$|jQuery)\(\s*['"]#)([^'"]+)['"]\s*\)/;
const LOCATION = /^(?:(?:window|document|self)\.)?location(?:\.href|\.assign|\.replace)?$/;
const NO_EFFECT = /^(?:|true|false|void[\s(]*0\)?|\w+\.(?:preventDefault|stopPropagation)\(\))$/;
const DEEPEST_CALL = 2;

/**
 * What a handler does that only sets fields and sends a form, or goes to an address, by itself or through a function
 * on the page: `document.list.page.value = 2; document.list.submit()`. Undefined if it does anything else.
 */
export function effectOfStatements(controls: Controls, element: Element, handler: string): Effect | undefined {
  const effect: Effect = { values: new Map() };

  function readAll(code: string, variables: Variables, depth: number): boolean {
    for (const [, written = ''] of code.matchAll(STATEMENT)) {
      const statement = written.trim();
      if (!read(statement.replace(/^return\b\s*/, ''), variables, depth)) return false;
      if (/^return\b/.test(statement)) break;
    }
    return true;
  }

  function read(statement: string, variables: Variables, depth: number): boolean {
    if (NO_EFFECT.test(statement)) return true;
    const [, declared, target, value = ''] = /^((?:var|let|const)\s+)?([^=]+)=(.+)$/.exec(statement) ?? [];
    if (target && declared) {
      variables.set(target.trim(), textOf(value, variables) ?? elementAt(value.trim(), variables));
      return variables.get(target.trim()) !== undefined;
    }
    if (target && !/\([^)]*$/.test(target)) return assign(target.trim(), textOf(value, variables), variables);
    const [, callee = '', given = ''] = /^(.+)\(([^()]*)\)$/.exec(statement) ?? [];
    if (callee.endsWith('.submit')) {
      effect.form = elementAt(callee.slice(0, -'.submit'.length), variables);
      return effect.form?.name === 'form';
    }
    if (/^[\w$]+\s*$/.test(callee)) return depth < DEEPEST_CALL && call(callee.trim(), given, variables, depth);
    return assign(callee.replace(/\.val$/, '.value'), textOf(given, variables), variables);
  }

  function assign(target: string, text: string | undefined, variables: Variables): boolean {
    if (text === undefined) return false;
    const [, reference = '', property] = /^(.+)\.(value|action|method)$/.exec(target) ?? [];
    const { name, attribs } = elementAt(reference, variables) ?? {};
    if (LOCATION.test(target)) effect.location = text;
    else if (property === 'value' && attribs?.name) effect.values.set(attribs.name, text);
    else if (name === 'form' && (property === 'action' || property === 'method')) effect[property] = text;
    else return false;
    return true;
  }

  function call(name: string, given: string, outer: Variables, depth: number): boolean {
    const declaration = String.raw`function\s+${name.replaceAll('$', '\\$')}\s*\(([^()]{0,200})\)\s*\{([^{}]{0,${LONGEST_CODE}})\}`;
    const [, parameters = '', body] = new RegExp(declaration).exec(controls.scripts) ?? [];
    const values = given.match(new RegExp(`(?:${STRING}|[^,])+`, 'g')) ?? [];
    const bound = parameters.split(',').map((parameter, at) => {
      const value = values[at]?.trim() ?? '';
      return [parameter.trim(), textOf(value, outer) ?? elementAt(value, outer)] as const;
    });
    return body !== undefined && readAll(body, new Map(bound), depth + 1);
  }

  /** The form or field behind `document.forms[0].page`, `this.form['page']` or `$('#page')`. */
  function elementAt(reference: string, variables: Variables): Element | undefined {
    const [byId = '', id] = BY_ID.exec(reference) ?? [];
    const path = reference.slice(byId.length);
    if (/[()]/.test(path)) return undefined;
    const steps = (path.match(TERM) ?? []).map((term) => (/^['"]/.test(term) ? unquoted(term) : term));
    const [first = '', ...rest] = steps.filter((step) => !['document', 'forms', 'elements'].includes(step));
    const isCalled =
      (name: string) =>
      ({ attribs }: Element) =>
        attribs.name === name || attribs.id === name;
    const start = id
      ? controls.withId(id)
      : (variables.get(first) ?? controls.forms.find(isCalled(first)) ?? controls.forms[Number(first || -1)]);
    let at = typeof start === 'string' ? undefined : start;
    for (const step of id ? [first, ...rest].filter(Boolean) : rest) {
      const form = at;
      at =
        step === 'form'
          ? controls.formOf(at)
          : controls.fields.find((field) => form && isCalled(step)(field) && controls.formOf(field) === form);
    }
    return at;
  }

  return readAll(handler, new Map([['this', element]]), 0) ? effect : undefined;
}

/** A string, a number or a variable, or texts that are joined with `+`. */
function textOf(expression: string, variables: Variables): string | undefined {
  const terms = expression.match(TERM) ?? [];
  if (!/^x(?:\+x)*$/.test(expression.replace(TERM, 'x').replace(/\s/g, ''))) return undefined;
  // Without a string in front, `+` may be a sum.
  if (terms.length > 1 && !/^['"]/.test(terms[0] ?? '')) return undefined;
  const texts = terms.map((term) =>
    /^['"]/.test(term) ? unquoted(term) : /^\d+$/.test(term) ? term : variables.get(term),
  );
  return texts.every((text) => typeof text === 'string') ? texts.join('') : undefined;
}
