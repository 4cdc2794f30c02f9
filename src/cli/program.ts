// The commands and their flags. Each loads its own file when it runs, so that `--help` is as quick as Node itself.
import { Command, CommanderError, Option } from 'commander';
import { SemoleError, UsageError } from '../support/errors.js';
import { manifest } from '../support/package.js';
import { collect, wholeNumber } from './flags.js';

const TYPE = "the type's name, the file of a JSON Schema or GraphQL SDL, or a name such as schema.org/JobPosting";

export const program = new Command('semole')
  .description('Turns web sites into one typed GraphQL API: ask for a kind of thing, never for a site.')
  .version(manifest.version)
  .showHelpAfterError('(add --help for usage)')
  .exitOverride();

fetching(command('serve', 'Serve GraphQL at /graphql, REST at /api, MCP at /mcp and the studio, and run the watches'))
  .option('--port <number>', 'the port; 0 takes a free one', wholeNumber(0, 65_535), 4000)
  .option('--host <address>', 'where to listen; any but loopback needs SEMOLE_API_KEY or --public', '127.0.0.1')
  .option('--public', 'serve beyond loopback with no API key')
  .option('--allow-read', 'offer read(url:) beyond loopback')
  .option('--allow-host <name>', 'accept this name in Host, as behind a proxy (repeatable)', collect)
  .option('--cors <origin>', 'let pages of this origin call the API (repeatable)', collect)
  .option('--client-rate <rate>', 'requests allowed to each client, or "off"', '1000/min')
  .option('--peer <url>', "also offer another semole server's queries (repeatable)", collect)
  .option('--subgraph', 'serve the API as a Federation 2 subgraph')
  .addOption(
    new Option('--log-level <level>', 'what to log')
      .choices(['debug', 'info', 'warn', 'error', 'silent'])
      .default('info'),
  )
  .action(async (flags) => (await import('./commands/serve.js')).serve(flags));

fetching(command('mcp', 'Serve the queries and "read" to an agent, by MCP on standard input and output'))
  .option('--no-read', 'let the agent name no address of its own')
  .action(async (flags) => (await import('./commands/mcp.js')).mcp(flags));

fetching(command('query', 'Run one GraphQL query, and print { data, errors, extensions }'))
  .argument('<query>', 'the query, or - to read it from standard input')
  .option('--variables <json>', "the query's variables, as a JSON object")
  .option('--operation <name>', 'which operation of the document to run')
  .addOption(
    new Option('--format <format>', 'the whole response, or a line for each record')
      .choices(['json', 'jsonl', 'csv'])
      .default('json'),
  )
  .option('--strict', 'exit with 1 when a list was cut short, or a source failed')
  .action(async (document, flags) => (await import('./commands/query.js')).query(document, flags));

fetching(command('extract', 'Read a record from each page, and print one a line'))
  .argument('<type>', TYPE)
  .argument('<pages...>', 'files, folders or URLs, or - for standard input')
  .option('--site <name>', "read by this site's template (default for a URL: the template of its host)")
  .option('--list', 'read every record of a page that lists many, as a list query does')
  .option('--explain', "show each field's label, text and confidence, or why it is null")
  .addOption(new Option('--format <format>', 'what to print').choices(['json', 'csv']).default('json'))
  .option('--stats', 'at the end, show how many records have each field, and warn of a value that never changes')
  .option('--with-source', 'name each record\'s file or URL in "_source", as CSV always does')
  .option('--url <address>', 'the address that the files came from, against which links resolve')
  .action(async (type, pages, flags) => (await import('./commands/extract.js')).extract(type, pages, flags));

command('crawl', 'Find every thing of a type on a whole site, and write one record for each')
  .argument('<type>', TYPE)
  .argument('<urls...>', 'where to start: pages, sitemaps or feeds')
  .option('--out <file>', 'a .jsonl, .csv, .sqlite or .parquet file (default: JSON lines on standard output)')
  .option('--max-pages <number>', 'the most requests of this run, not counting robots.txt', wholeNumber(1))
  .option('--include <glob>', 'fetch only the pages whose path fits, such as "/books/*" (repeatable)', collect)
  .option('--exclude <glob>', 'fetch no page whose path fits (repeatable)', collect)
  .option('--rate <rate>', 'such as 5/s (default: one request a second)')
  .option('--site <name>', "use this template's login, browser and corrections")
  .option('--restart', 'forget what earlier runs of this crawl found')
  .option('--changes', 'print only what was added, changed or removed since the last finished crawl')
  .action(async (type, urls, flags) => (await import('./commands/crawl.js')).crawl(type, urls, flags));

command('check', 'Validate your types, templates and watches, and replay their examples with no network')
  .argument('[sites...]', 'replay only these sites, each as NAME or TYPE/NAME')
  .option('--all', "replay the shipped templates' examples too")
  .option('--repair', 'fetch anew, learn where the values that other sources agree on now stand, and print a diff')
  .option('--write', 'with --repair: apply the diff')
  .option('--demo', 'use the sample sites in place of the live ones')
  .option('--replay <file.har>', 'with --repair: take the pages from a recording')
  .action(async (sites, flags) =>
    flags.repair || flags.write
      ? (await import('./commands/repair.js')).repair(sites, flags)
      : (await import('./commands/check.js')).check(sites, flags),
  );

command('learn', 'Write a site template from several pages alone, or from pages and the values on them')
  .argument('[type]', TYPE)
  .argument('[pages...]', 'files, folders or addresses of one site')
  .option(
    '--value <field=TEXT...>',
    'a value as the page prints it; repeat a field for a list, and use dots for a nested one',
  )
  .option('--site <name>', "the template's name (default: the page's host, or its file's name)")
  .option('--url <address>', "the template's url, with {{ name }} for each argument")
  .option('--arg <name=TEXT>', 'an argument that leads to this page (repeatable)', collect)
  .option('--list', 'each page lists many records, and the values are of one or two')
  .option('--force', 'replace a template of the same name')
  .option('--dry-run', 'print the template, and write nothing')
  .option('--browse <url>', 'open a browser, and write down the steps by which you log in and reach the page')
  .action(async (type, pages, flags) =>
    flags.browse === undefined
      ? (await import('./commands/learn.js')).learn(type, pages, flags)
      : (await import('./commands/browse.js')).browse(type, pages, flags),
  );

command('add', 'Make a site one more source of a type: find its search, learn its pages, and write the template')
  .argument('<type>', TYPE)
  .argument('<url>', "the site's home page, or a page of results or of one thing")
  .option('--arg <name=TEXT>', 'what to search for (repeatable; default: the examples of other templates)', collect)
  .option('--query <name>', "which of the type's queries to answer (default: the first that the site can)")
  .option('--site <name>', "the template's name (default: the site's host)")
  .option('--force', 'replace a template of the same name')
  .option('--dry-run', 'print the template, and write nothing')
  .option('--demo', 'compare with the sample sites in place of the live ones')
  .action(async (type, url, flags) => (await import('./commands/add.js')).add(type, url, flags));

command('init', 'Write a small type, a template and its example to start from')
  .option('--from <schema>', 'write only the types of this JSON Schema or GraphQL SDL file, or of schema.org/NAME')
  .action(async (flags) =>
    flags.from === undefined
      ? (await import('./commands/init.js')).init(flags)
      : (await import('./commands/init-from.js')).initFrom(flags),
  );

fetching(command('watch', 'Run the watches on schedule, and print one change a line'))
  .argument('[name...]', 'only these watches')
  .option('--once', 'run each watch now, and exit')
  .addOption(new Option('--list', "show each watch's last run, next run and failures").conflicts('once'))
  .addOption(new Option('--signing-key', 'print the key that signs webhooks').conflicts(['once', 'list']))
  .option('--concurrency <number>', 'runs at once for each watch, on SQLite (default: 8)', wholeNumber(1))
  .action(async (names, flags) => (await import('./commands/watch.js')).watch(names, flags));

command('history', 'Print the answers that a watch has kept, oldest first')
  .argument('<name>', "the watch's name")
  .option('--since <when>', 'a span such as 30d, or a date')
  .option('--items', "a line for each item of an answer's list, in place of one for each answer")
  .addOption(new Option('--format <format>', 'JSON lines, or CSV').choices(['json', 'csv']).default('json'))
  .action(async (name, flags) => (await import('./commands/history.js')).history(name, flags));

fetching(command('worker', 'Do the work that "watch", "serve" and "crawl" queue in a postgres:// store'))
  .option('--concurrency <number>', 'runs at once (default: 8)', wholeNumber(1))
  .action(async (flags) => (await import('./commands/worker.js')).worker(flags));

command('schema', 'Print the GraphQL schema, your own types included')
  .option('--url <url>', 'ask a running server, in place of reading --dir')
  .action(async (flags) => (await import('./commands/schema.js')).schema(flags));

command('sdk', 'Write a typed TypeScript client for your schema')
  .requiredOption('--out <dir>', 'the folder to write')
  .option('--url <url>', 'ask a running server, in place of reading --dir')
  .action(async (flags) => (await import('./commands/sdk.js')).sdk(flags));

/** Runs a command line, and leaves its status in `process.exitCode`. */
export async function run(args: string[]): Promise<void> {
  await program.parseAsync(args, { from: 'user' }).catch((error) => {
    process.exitCode = exitStatusOf(error);
  });
}

/** A command, with the flags that every command takes. */
function command(name: string, description: string): Command {
  return program
    .command(name)
    .description(description)
    .option('--dir <folder>', 'the folder with your schema/, site-templates/ and watches/', '.')
    .option('--store <location>', 'a file, :memory: or a postgres:// URL (default: .semole/store.db in --dir)')
    .option('--plugin <module>', 'load value types or renderers from this module (repeatable)', collect)
    .option('--no-shipped', 'turn off every shipped template, and use only your own')
    .option('--allow-private', 'let any request go to a private address')
    .option('--contact <text>', 'your email or web address, for the User-Agent (default: SEMOLE_CONTACT)');
}

/** Adds the flags of commands that answer queries. */
function fetching(base: Command): Command {
  return base
    .option('--demo', 'use the sample sites, which need no network, in place of the live ones')
    .option('--record <file.har>', 'save every request and reply')
    .option('--replay <file.har>', 'answer from a recording, with no network and the clock frozen')
    .option('--max-requests <number>', 'requests that one query may cause (default: 500)', wholeNumber(1));
}

function exitStatusOf(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : 2;
  // A deliberate error, or one from the operating system, says all there is to say. Any other is a fault to report.
  const plain = error instanceof SemoleError || (error instanceof Error && 'syscall' in error);
  console.error(plain ? error.message : error);
  return error instanceof UsageError ? 2 : 1;
}
