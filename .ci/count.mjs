// Adds up the tests and checks of one run. A skipped test fails it, since everything that tests need is installed.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const [folder] = process.argv.slice(2);
const read = (name) => readFileSync(join(folder, name), 'utf8');
const tests = readdirSync(folder)
  .filter((name) => name.endsWith('.json'))
  .flatMap((name) => JSON.parse(read(name)).testResults.flatMap((file) => file.assertionResults));
const checks = read('checks')
  .trim()
  .split('\n')
  .map((line) => ({ status: line.split(' ')[0], fullName: line.replace(/^\w+ /, '') }));

const all = [...tests, ...checks];
const failed = all.filter(({ status }) => status !== 'passed');
for (const { status, fullName } of failed) console.log(`${status}: ${fullName}`);
console.log(`${all.length - failed.length} passed, ${failed.length} failed`);
process.exitCode = failed.length > 0 ? 1 : 0;
