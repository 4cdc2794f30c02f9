// Each folder here was written by the released commit that it is named after, through make.mjs, and is never edited.
import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildSchema, findBreakingChanges } from 'graphql';
import { describe, expect, it } from 'vitest';
import { runCli } from '../support/cli.js';
import { folderWith } from '../support/folder.js';
import { semoleWith } from '../support/semole.js';

const releases = readdirSync(import.meta.dirname).filter((name) => /^[\da-f]{7}$/.test(name));

describe.each(releases)('what release %s wrote', (release) => {
  const original = join(import.meta.dirname, release);
  const answers = JSON.parse(readFileSync(join(original, 'answers.json'), 'utf8'));
  const copy = () => {
    const dir = folderWith();
    cpSync(original, dir, { recursive: true });
    return dir;
  };

  it('as a GraphQL schema is broken by nothing since', async () => {
    const released = buildSchema(readFileSync(join(original, 'schema.graphql'), 'utf8'));
    expect(findBreakingChanges(released, (await semoleWith()).schema)).toEqual([]);
  });

  it('as types, learned templates and a recording gives the same answers', async () => {
    const dir = copy();
    const semole = await semoleWith({}, { dir, replay: join(dir, 'boats.har') });
    expect(await semole.query(answers.recording.query)).toEqual({ data: answers.recording.data });
  });

  it('as examples still passes', async () => {
    const { status, stdout, stderr } = await runCli(['check'], { cwd: copy() });
    expect(status, stdout + stderr).toBe(0);
  });

  it('as a store keeps its history and its health', async () => {
    const dir = copy();
    const semole = await semoleWith({}, { dir, store: join(dir, 'store.db') });
    expect(await semole.query(answers.store.query)).toEqual({ data: answers.store.data });
  });
});
