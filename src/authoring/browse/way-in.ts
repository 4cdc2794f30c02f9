import { MASK, Secrets } from '../../web/secrets.js';
import { literally } from '../request.js';
import type { RecordedStep, StepRecorder } from './trail.js';

export interface WayIn {
  /** The keys of a template, with no password in them. */
  keys: { secrets?: string[]; url: string; steps?: RecordedStep[] };
  /** The passwords, by the names that stand for them. */
  env: Record<string, string>;
  secrets: Secrets;
}

/** A trail as a template's keys. Passwords become `secrets`, and a text that is one of `args` becomes that argument. */
export function wayInOf(url: string, trail: StepRecorder, site: string, args: Record<string, string>): WayIn {
  const typed = trail.moves.flatMap((move) => ('fill' in move ? Object.entries(move.fill) : []));
  const passwords = typed.filter(([label, value]) => value && trail.secretLabels.has(label)).map(([, value]) => value);
  const stem = `${site.toUpperCase().replace(/[^A-Z\d]+/g, '_')}_PASSWORD`.replace(/^(?=[\d_])/, 'SITE_');
  const env = Object.fromEntries([...new Set(passwords)].map((value, at) => [at ? `${stem}_${at + 1}` : stem, value]));
  const secrets = new Secrets(env);
  for (const value of trail.mistyped) secrets.add(stem, value);

  const expressions = new Map([
    ...Object.entries(args).map(([name, value]) => [value, `{{ ${name} }}`] as const),
    ...Object.entries(env).map(([name, value]) => [value, `{{ secrets.${name} }}`] as const),
  ]);
  const hidden = (text: string) =>
    secrets.mask(text).replace(MASK, (mask, name) => (name in env ? `{{ secrets.${name} }}` : mask));
  const text = (value: string) => expressions.get(value) ?? hidden(literally(value));
  const address = (whole: string) => {
    const { origin, pathname, search, hash } = new URL(whole);
    const named = (part: string) => expressions.get(new URLSearchParams(`v=${part}`).get('v') ?? '') ?? hidden(part);
    return origin + (pathname + search + hash).replace(/[^/?&=#]+/g, named);
  };
  const steps = trail.moves.map((move): RecordedStep => {
    if ('open' in move) return { open: address(move.open) };
    if ('click' in move) return { click: text(move.click) };
    return { fill: Object.fromEntries(Object.entries(move.fill).map(([label, value]) => [label, text(value)])) };
  });
  const names = Object.keys(env);
  const keys = { ...(names.length > 0 && { secrets: names }), url: address(url), ...(steps.length > 0 && { steps }) };
  return { keys, env, secrets };
}
