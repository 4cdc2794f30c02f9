import { expect, test } from 'vitest';
import { watchTargetsOf } from '../../src/watch/targets/targets.js';
import { semoleWith } from '../support/semole.js';

const PLACES = 'query($place: String!, $maxAge: Float) { weather(location: $place, maxAge: $maxAge) { location } }';
const TYPED = `query($first: Int, $timeout: Float, $sites: [String!], $unit: TemperatureUnit, $day: Date, $skip: Boolean! = false) {
  restaurants(near: "x", first: $first, timeout: $timeout, sites: $sites) @skip(if: $skip) { items { name } }
  weather(location: "x") { current { temperature(unit: $unit) } }
  diary(day: $day) { title } }`;

async function read(content: string | Uint8Array, query = PLACES, more = '') {
  const { parts } = await semoleWith({
    'schema/diary.yaml': 'type: Diary\nqueries: { diary: { args: { day: Date } } }\nfields: { title: Text }',
    'watches/w.yaml': `query: ${JSON.stringify(query)}\neach: rows.csv\n${more}`,
    'watches/rows.csv': content,
  });
  const { targets, faults } = await watchTargetsOf(parts.catalog.watches[0], parts);
  return { rows: [...targets.values()], faults: faults.map((fault) => fault.replace(/^.*rows\.csv/, '')) };
}

const CLEAN = 'place,maxAge\n"Cambridge, MA",60\nZürich,\n';

test.each([
  ['clean', CLEAN],
  ['with semicolons, a mark and CRLF', '\ufeffplace;maxAge\r\nCambridge, MA;60\r\nZürich;\r\n'],
  [
    'under a title, with blank rows',
    'Places, for "the" winter\n\n;\nPLACE ; Max age\n;\nCambridge, MA;60\n\n Zürich \n',
  ],
  ['with other columns, in another order', 'note\tmax_age\tPlace\nold\t60\tCambridge, MA\n\t\tZürich'],
  ['with a repeated header and row', `sep=,\n${CLEAN}${CLEAN}`],
  ['in UTF-16', Buffer.from(`\ufeff${CLEAN}`, 'utf16le')],
  ['in Windows-1252', Buffer.from(CLEAN, 'latin1')],
])('a file %s gives the same runs', async (_, content) => {
  expect(await read(content)).toEqual({
    rows: [{ place: 'Cambridge, MA', maxAge: 60 }, { place: 'Zürich' }],
    faults: [],
  });
});

test('in a file of one column, a separator is part of the value', async () => {
  const { rows } = await read('Place\nCambridge, MA\n"Paris, Texas"\na;b\n', PLACES, 'variables: { maxAge: 5 }');
  expect(rows).toEqual(['Cambridge, MA', 'Paris, Texas', 'a;b'].map((place) => ({ place, maxAge: 5 })));
});

test("cells take the types of the query's variables", async () => {
  const { rows, faults } = await read(
    'first;timeout;sites;unit;day;skip\n1 000;2,5;a, b;f;23/06/2010;yes\n1,200;1.5;a;C;2010-06-23;FALSE',
    TYPED,
  );
  expect(faults).toEqual([]);
  expect(rows).toEqual([
    { first: 1000, timeout: 2.5, sites: ['a', 'b'], unit: 'F', day: '2010-06-23', skip: true },
    { first: 1200, timeout: 1.5, sites: ['a'], unit: 'C', day: '2010-06-23', skip: false },
  ]);
});

test('a cell that could mean two things is refused', async () => {
  const { rows, faults } = await read('first;timeout;day\n1.000;;\n;1,234;\n;;01/02/2024', TYPED);
  expect(rows).toEqual([]);
  expect(faults).toEqual(
    [/:2 .*"1.000"/, /:3 .*"1,234"/, /:4 .*"01\/02\/2024"/].map((it) => expect.stringMatching(it)),
  );
});

test('bad rows are named by their line, and the rest still run', async () => {
  const { rows, faults } = await read('place,maxAge\nOslo,soon\n,5\nParis,Texas,5\n"Rome,5\nBern,5\n');
  expect(rows).toEqual([{ place: 'Bern', maxAge: 5 }]);
  expect(faults).toEqual(
    [/^:2 .*"maxAge".*"soon"/, /^:3 .*no value for "place"/, /^:4 .*more cells/, /^:5 .*never closed/].map((it) =>
      expect.stringMatching(it),
    ),
  );
});

test.each([
  ['plase,maxAge\nOslo,5', 'Did you mean "place" for "plase"?'],
  ['', 'needs a header row with a column for each of: "place"'],
  ['\n;\nTown;Note\nOslo;', 'Its first row is "Town;Note". Rename a column'],
  ['place,Place\nOslo,Bern', 'Two columns are named "place"'],
  ['PK\x03\x04', 'Save it as CSV'],
])('the file %j is refused with the cause', async (content, message) => {
  await expect(read(content)).rejects.toThrow(message);
});
