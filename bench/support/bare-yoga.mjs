// Yoga with nothing of ours, serving one answer from memory: node bare-yoga.mjs SDL_FILE ANSWER_JSON
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { createSchema, createYoga } from 'graphql-yoga';

const [sdl, json] = process.argv.slice(2);
const Query = Object.fromEntries(Object.entries(JSON.parse(json)).map(([field, value]) => [field, () => value]));
const yoga = createYoga({ schema: createSchema({ typeDefs: readFileSync(sdl, 'utf8'), resolvers: { Query } }) });
const server = createServer(yoga).listen(0, '127.0.0.1', () =>
  console.log(`http://127.0.0.1:${server.address().port}/graphql`),
);
