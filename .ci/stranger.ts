// A program outside the checkout: it must compile against the installed package's types, and run.
import { createSemole, type Evidence } from 'semole';

const semole = await createSemole();
const { data, evidence } = await semole.extract<{ beds: number }>(
  { type: 'Room', fields: { beds: 'Int' } },
  '<p>Beds: 2</p>',
);
// The vocabulary is made by the build, so only an installed package shows that it is there.
const job = await semole.extract('schema.org/JobPosting', '<h1>Deckhand</h1><p>Company: Quay</p>');
await semole.close();
if (job.data?.hiringOrganization !== 'Quay') throw new Error(`Read ${JSON.stringify(job)}`);

const first: Evidence | undefined = evidence[0];
if (data?.beds !== 2 || first?.label === null) throw new Error(`Read ${JSON.stringify({ data, evidence })}`);

// @ts-expect-error: the options are typed, and have no such key.
export const misspelt = () => createSemole({ stor: ':memory:' });
