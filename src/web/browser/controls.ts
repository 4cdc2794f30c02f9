import type { Frame, Locator, Page } from 'playwright-core';
import { SourceFailure } from '../../support/status.js';
import { didYouMean } from '../../support/suggest.js';

const FIELD = ':is(input:not([type=hidden], [type=submit], [type=button]), select, textarea, [contenteditable])';
const PRESSABLE = ':is(a[href], button, input[type=submit], input[type=button], input[type=image], [role=button])';

/** The field that a person would call `name`: by its label, else by what the author called it, else by the text before it. */
export function findFormField(tab: Page, name: string): Promise<Locator | undefined> {
  return firstShown(tab, (frame) => {
    const byWords = (words: RegExp) => [
      frame.getByLabel(words).and(frame.locator(FIELD)),
      frame.getByPlaceholder(words),
    ];
    const after = (words: RegExp) =>
      frame
        .getByText(words)
        .locator(
          'xpath=(descendant::*|following::*)[self::input[not(@type="hidden")] or self::select or self::textarea][1]',
        );
    return [
      ...byWords(whole(name)),
      frame.locator(named(FIELD, name)),
      after(whole(name)),
      ...byWords(within(name)),
      after(within(name)),
    ];
  });
}

/** The link or button called `name`, or else any text that says it, since a script may listen there. */
export function findPressable(tab: Page, name: string): Promise<Locator | undefined> {
  return firstShown(tab, (frame) => {
    const byRole = (words: RegExp) =>
      (['button', 'link', 'tab'] as const).map((role) => frame.getByRole(role, { name: words }));
    const [submit] = byRole(whole(name)).map((button) => button.and(frame.locator('form *')));
    return [
      submit ?? [],
      byRole(whole(name)),
      frame.locator(named(PRESSABLE, name)),
      frame.getByText(whole(name)),
      byRole(within(name)),
    ].flat();
  });
}

/** Types into a field, or chooses, or ticks, as its kind needs. */
export async function setField(field: Locator, value: string): Promise<void> {
  const { type, name } = await field.evaluate((element: HTMLInputElement) => ({
    type: element.type,
    name: element.name,
  }));
  if (type === 'checkbox') await field.setChecked(!/^(?:false|no|off|0|)$/i.test(value.trim()), { force: true });
  else if (type === 'radio') await chooseRadio(field, name, value);
  else if (type?.startsWith('select')) await chooseOption(field, value);
  else await field.fill(value);
}

export async function noSuchControl(
  tab: Page,
  kind: 'field' | 'link or button',
  wanted: string,
): Promise<SourceFailure> {
  const texts = await tab.locator(kind === 'field' ? 'label' : PRESSABLE).allInnerTexts();
  const hint = didYouMean(
    wanted,
    texts.map((text) => text.trim()),
  );
  return new SourceFailure('TEMPLATE_ERROR', `The page at ${tab.url()} has no ${kind} called "${wanted}".${hint}`);
}

async function chooseOption(select: Locator, value: string): Promise<void> {
  const options = await select.evaluate((element: HTMLSelectElement) =>
    [...element.options].map(({ label, value }) => ({ label, value })),
  );
  const index = options.findIndex((option) => option.value === value || whole(value).test(option.label));
  if (index < 0)
    throw noSuchChoice(
      value,
      options.map(({ label }) => label),
    );
  await select.selectOption({ index });
}

async function chooseRadio(field: Locator, name: string, value: string): Promise<void> {
  const page = field.page();
  const group = page.locator(`input[type=radio][name=${JSON.stringify(name)}]`);
  const choices = [page.locator(`[value=${JSON.stringify(value)}]`), page.getByLabel(whole(value))].map((each) =>
    group.and(each),
  );
  for (const choice of /^(?:true|yes|on)$/i.test(value) ? [...choices, field] : choices) {
    if ((await choice.count()) > 0) return choice.first().check({ force: true });
  }
  throw noSuchChoice(value, []);
}

const noSuchChoice = (value: string, choices: string[]): SourceFailure =>
  new SourceFailure('TEMPLATE_ERROR', `There is no choice called "${value}".${didYouMean(value, choices)}`);

async function firstShown(tab: Page, candidatesIn: (frame: Frame) => Locator[]): Promise<Locator | undefined> {
  for (const candidate of tab.frames().flatMap(candidatesIn)) {
    const shown = candidate.filter({ visible: true });
    if ((await shown.count()) > 0) return shown.first();
  }
  return undefined;
}

const named = (selector: string, name: string): string =>
  `${selector}:is(${['name', 'id', 'title', 'rel'].map((attribute) => `[${attribute}=${JSON.stringify(name)} i]`).join(', ')})`;

/** Anything but a letter or digit. Playwright's selectors cannot carry a pattern with the `u` flag. */
const BETWEEN_WORDS = '[^a-z0-9\\u00c0-\\u1fff\\u3040-\\ud7ff]';

/** The words of a name, whatever their case, spacing and punctuation. A name such as "»" has only punctuation. */
function wordsOf(name: string): string {
  const words = name.split(new RegExp(`${BETWEEN_WORDS}+`, 'i')).filter(Boolean);
  return words.length > 0 ? words.join(`${BETWEEN_WORDS}*`) : name.trim().replace(/[$-/?[-^{-}]/g, '\\$&');
}

const whole = (name: string): RegExp => new RegExp(`^${BETWEEN_WORDS}*${wordsOf(name)}${BETWEEN_WORDS}*$`, 'i');
const within = (name: string): RegExp => new RegExp(`(^|${BETWEEN_WORDS})${wordsOf(name)}($|${BETWEEN_WORDS})`, 'i');
