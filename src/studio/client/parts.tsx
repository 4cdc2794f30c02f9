// The small pieces that several panes share.
import type { PreviewTable } from '../protocol.js';
import { h } from './preact.js';
import type { StudioSession } from './session.js';

export interface Props {
  session: StudioSession;
}

/** Each is dark enough to carry white text. */
const COLOURS = ['#2456d6', '#14713d', '#b3261e', '#7b3fbf', '#935800', '#0b6e80', '#b0307a', '#4d5a12'];

export const colourOf = (index: number): string => COLOURS[index % COLOURS.length] as string;

export const roundedPercent = (share: number): string => `${Math.round(share * 100)}%`;

export const counted = (count: number, thing: string): string =>
  `${count.toLocaleString('en-US')} ${thing}${count === 1 ? '' : 's'}`;

/** An address may be typed as in a browser. */
export function typedAddress(typed: string): string {
  const address = typed.trim();
  if (/^[a-z]+:\/\//i.test(address)) return address;
  return `${/^(localhost|127\.[\d.]+|\[::1\])([:/]|$)/i.test(address) ? 'http' : 'https'}://${address}`;
}

/** A form's handler, which gets the text of each of its inputs by name. */
export function submits(
  session: StudioSession,
  command: (text: (name: string) => string, form: HTMLFormElement) => unknown,
) {
  return (event: Event) => {
    event.preventDefault();
    const form = event.currentTarget as HTMLFormElement;
    const data = new FormData(form);
    void session.attempt(() => command((name) => String(data.get(name) ?? '').trim(), form));
  };
}

export function Records({ table: { columns, rows, count }, label }: { table: PreviewTable; label: string }) {
  return (
    <section class="records" aria-label={label}>
      <h2>
        {label}: <span class="count">{counted(count, 'record')}</span>
        {rows.length < count && `, of which the first ${rows.length} are shown`}
      </h2>
      {rows.length > 0 && (
        <div>
          <table>
            <thead>
              <tr>
                <th>#</th>
                {columns.map((name) => (
                  <th key={name}>{name}</th>
                ))}
              </tr>
            </thead>
            <tbody>
              {rows.map((row, at) => (
                <tr key={at}>
                  <th>{at + 1}</th>
                  {row.map((cell, column) => (
                    <td key={columns[column]} class={cell === null ? 'soft' : ''} title={cell ?? ''}>
                      {cell ?? 'null'}
                    </td>
                  ))}
                </tr>
              ))}
            </tbody>
          </table>
        </div>
      )}
    </section>
  );
}

export const Lines = ({ id, lines, kind }: { id?: string; lines: string[]; kind: string }) => (
  <ul id={id} class={`lines ${kind}`}>
    {lines.map((line) => (
      <li key={line}>{line}</li>
    ))}
  </ul>
);

/** A file's first line is for editors, and says nothing to a reader. */
const EDITOR_HINT = /^# yaml-language-server.*\n/;

export const FileText = ({ name, text }: { name: string; text?: string }) => (
  <div class="file">
    <small>{text === undefined ? `${name}, a copy of the page` : name}</small>
    {text !== undefined && <pre>{text.replace(EDITOR_HINT, '')}</pre>}
  </div>
);

/** A `ref` for a result that may appear below the fold. */
export const scrolledTo = (element: Element | null): void =>
  void requestAnimationFrame(() => element?.scrollIntoView({ block: 'nearest' }));
