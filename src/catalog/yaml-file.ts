import {
  type Document,
  isAlias,
  isMap,
  isNode,
  isScalar,
  isSeq,
  LineCounter,
  type Node,
  parseDocument,
  type Scalar,
  visit,
  type YAMLError,
} from 'yaml';
import { type KeyPath, type Mistake, Reporter } from '../definition/reporter.js';
import type { Written } from '../definition/validate.js';
import { messageOf } from '../support/errors.js';

/** A mistake with its place in a file. */
export interface Located {
  line: number;
  column: number;
  message: string;
  mild: boolean;
}

const UNQUOTED = `YAML reads an unquoted {{ as a map. Put the whole value in quotes: '{{ … }}'.`;

/** Plainer words for what goes wrong most often. */
const EXPLANATIONS: Record<string, string> = {
  TAB_AS_INDENT: 'YAML is indented with spaces, not tabs.',
  MULTIPLE_DOCS: 'A file holds one definition, so it cannot have a second "---".',
  DUPLICATE_KEY: 'This key is already set above.',
  BLOCK_AS_IMPLICIT_KEY: 'A value with ": " in it needs quotes, and keys of one map must start in one column.',
  MULTILINE_IMPLICIT_KEY: 'A key needs a colon and a space after it.',
  BAD_DQ_ESCAPE: 'In double quotes, YAML reads "\\" as an escape. Use single quotes.',
};

/** One YAML text: its data, and the line and column of every mistake that is reported in it. */
export class YamlFile {
  readonly reporter = new Reporter();
  /** Undefined when the text is not YAML. */
  readonly written: Written | undefined;
  readonly #lines = new LineCounter();
  readonly #text: string;
  readonly #syntax: Located[] = [];
  #parsed: Document | undefined;

  /**
   * Where the text's `data` is already known, it is parsed only to place a mistake.
   * Its numbers and booleans are then taken to be typed as JSON writes them.
   */
  constructor(text: string, data?: unknown) {
    this.#text = withoutPasteMarks(text);
    if (data !== undefined) {
      this.written = { data };
      return;
    }
    const { errors, warnings } = this.#document;
    const problems = [...errors, ...warnings.filter(({ code }) => code === 'TAG_RESOLVE_FAILED')];
    // A tab throws the lines after it out of step, through no fault of theirs.
    const tabs = errors.filter(({ code }) => code === 'TAB_AS_INDENT');
    this.#syntax = (tabs.length > 0 ? tabs : problems)
      .map((error) => this.#explain(error))
      .filter(({ line }, index, all) => all.findIndex((other) => other.line === line) === index);
    const readable = errors.every((error) => error.code === 'DUPLICATE_KEY' || this.#blankUnquoted(error));
    this.written = readable ? this.#read() : undefined;
  }

  /** In the order of the file, each only once. */
  get mistakes(): Located[] {
    const unquoted = new Set(this.#syntax.filter(({ message }) => message === UNQUOTED).map(({ line }) => line));
    const found = this.reporter.mistakes
      .map((mistake) => this.#locate(mistake))
      .filter(({ line }) => !unquoted.has(line));
    const distinct = new Map([...this.#syntax, ...found].map((mistake) => [JSON.stringify(mistake), mistake]));
    return [...distinct.values()].sort((a, b) => a.line - b.line || a.column - b.column);
  }

  get #document(): Document {
    const options = { lineCounter: this.#lines, prettyErrors: false, merge: true, stringKeys: true };
    this.#parsed ??= parseDocument(this.#text, options);
    return this.#parsed;
  }

  #read(): Written | undefined {
    visit(this.#document, {
      Scalar(_, node) {
        // A postal code or an account number loses nothing.
        if (typeof node.value === 'number' && /^0\d+$|^\d{16,}$/.test(node.source ?? '')) node.value = node.source;
      },
    });
    try {
      const data = JSON.parse(JSON.stringify(this.#document.toJS()));
      return { data, typed: (path) => (this.#find(path).value as Scalar | undefined)?.source };
    } catch (error) {
      this.reporter.report(`The file is not valid YAML: ${messageOf(error).split('\n')[0]}.`);
      return undefined;
    }
  }

  /** Takes out a value that is an unquoted `{{ }}` and nothing more, so that the rest of the file can be checked. */
  #blankUnquoted({ code, pos: [start] }: YAMLError): boolean {
    if (code !== 'NON_STRING_KEY' || !this.#text.startsWith('{{', start - 1)) return false;
    visit(this.#document, {
      Map: (_, map) =>
        map.range?.[0] === start - 1 ? Object.assign(this.#document.createNode(''), { range: map.range }) : undefined,
    });
    return true;
  }

  #explain({ code, message, pos: [start] }: YAMLError): Located {
    const lineStart = this.#text.lastIndexOf('\n', start - 1) + 1;
    const [line = ''] = this.#text.slice(lineStart).split('\n', 1);
    const unquoted = line
      .replace(/(?<=[\s[{,])('[^']*'|"[^"]*")/g, (quoted) => ' '.repeat(quoted.length))
      .indexOf('{{');
    if (unquoted >= 0 && code !== 'TAB_AS_INDENT' && code !== 'DUPLICATE_KEY')
      return this.#at(lineStart + unquoted, UNQUOTED);
    return this.#at(start, EXPLANATIONS[code] ?? `The file is not valid YAML: ${message}.`);
  }

  #locate({ path, message, on, mild }: Mistake): Located {
    const { key, value } = this.#find(path);
    const empty = isScalar(value) && value.source === '' && value.type === 'PLAIN';
    const node = (on === 'key' || empty ? key : undefined) ?? value ?? key;
    const start = node?.range?.[0] ?? 0;
    return this.#at(typeof on === 'number' && isScalar(node) ? this.#offsetIn(node, on) : start, message, mild);
  }

  /** The deepest node along a path. A value that is short for a list or a map stands for all that is in it. */
  #find(path: KeyPath): { key?: Node; value?: Node } {
    let found: { key?: unknown; value?: unknown } = { value: this.#document.contents };
    for (const step of path) {
      const parent = isAlias(found.value) ? found.value.resolve(this.#document) : found.value;
      const pair = isMap(parent) ? parent.items.find(({ key }) => isScalar(key) && key.value === step) : undefined;
      const item = isSeq(parent) && typeof step === 'number' ? parent.items[step] : undefined;
      if (!pair && !item) break;
      found = pair ?? { value: item };
    }
    return { key: isNode(found.key) ? found.key : undefined, value: isNode(found.value) ? found.value : undefined };
  }

  /** Indentation and folding change only the spaces in a value, so its other characters can be counted off. */
  #offsetIn({ range, type, value }: Scalar, offset: number): number {
    const [start = 0, end = 0] = range ?? [];
    const body = type?.startsWith('BLOCK') ? this.#text.indexOf('\n', start) : start + Number(type !== 'PLAIN');
    const before = String(value).slice(0, offset).replace(/\s/g, '').length;
    const marks = [...this.#text.slice(body, end).matchAll(/\S/g)];
    return body + ((marks[before] ?? marks.at(-1))?.index ?? 0);
  }

  #at(offset: number, message: string, mild = false): Located {
    const { line, col } = this.#lines.linePos(offset);
    return { line: Math.max(1, line), column: Math.max(1, col), message, mild };
  }
}

/** Text from a web page or a chat brings no-break spaces and a Markdown fence. Lines and columns stay as they are. */
export function withoutPasteMarks(text: string): string {
  return text
    .replace(/\r\n?/g, '\n')
    .replace(/^[ \u00a0]+/gm, (indent) => ' '.repeat(indent.length))
    .replace(/^( *(?:- )?[\w.-]+:| *-)\u00a0/gm, '$1 ')
    .replace(/^```\w* *$/gm, '');
}
