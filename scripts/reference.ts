// Writes docs/reference/ from the contract: `npm run reference`. A test fails while it is out of date.
import { slug } from 'github-slugger';
import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { format, resolveConfig } from 'prettier';
import { allOperations } from '#contract';
import { errors, permissionOf, wordsOf, z, type Operation } from '#contract/platform/core';
import { root } from './setup/shell.js';

const code = (text: string): string => `\`${text}\``;

/** A bar would end the cell, and the rest would be read as Markdown. */
const plain = (text: string): string => text.replace(/[|*_<[\\]/g, '\\$&');

const table = (heads: string[], rows: (string | number)[][]): string =>
  [heads, heads.map(() => '-'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');

/** The names that do not explain themselves. Any other is split into its words. */
const headings: Record<string, string> = {
  ...{
    accounts: 'Customer accounts',
    switching: 'Customer accounts',
    seller: 'Plans and payments',
  },
  ...{ agent: 'Device commands', workstation: 'Devices', categories: 'Applications' },
  ...{ approvals: 'EPCS approvals', evidence: 'EPCS evidence', line: 'EPCS enrolment line' },
  ...{ links: 'Mailed links', security: 'Security alerts', tokens: 'Hardware tokens' },
  ...{ sessions: 'Sign-in and sessions', signInLog: 'Authentication log', signUp: 'Sign-up' },
  ...{ signOns: 'Single sign-on', sso: 'Single sign-on', selfService: 'Self-service' },
};

const headingOf = ({ name }: Operation, [prefix = ''] = name.split('.')): string =>
  headings[prefix] ??
  prefix
    .replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`)
    .replace(/\b(api|epcs|ldap|scim)\b|^./g, (part) => part.toUpperCase());

const callers = {
  anyone: 'No token or key',
  launcher: 'The console that started the service',
  person: 'A person',
  member: 'A person or a key',
};

function routeRow(operation: Operation): string[] {
  const input = z.toJSONSchema(operation.input, { io: 'input', unrepresentable: 'any' });
  const fields = Object.keys(input.properties ?? {}).map((name) =>
    code(input.required?.includes(name) ? name : `${name}?`),
  );
  const permission = permissionOf(operation);
  const who = [
    callers[operation.access.audience],
    permission && ` with ${code(permission)}`,
    operation.needsFreshFactor && ', after a fresh factor',
  ];
  const takes = fields.length > 0 ? `. Takes ${fields.join(', ')}` : '';
  return [code(operation.route), plain(operation.summary) + takes, who.filter(Boolean).join('')];
}

const sections = [...Map.groupBy(allOperations, (operation) => headingOf(operation))].sort(
  ([one], [other]) => one.localeCompare(other),
);
const contents = sections.map(([title]) => `[${title}](#${slug(title)})`);
const routeSections = sections.map(
  ([title, operations]) =>
    `## ${title}\n\n${table(['Route', 'What it does', 'Who may call it'], operations.map(routeRow))}`,
);
const generated = '[//]: # "Written by npm run reference."';

const messages: Record<string, string> = wordsOf('messages').errors;
const errorRows = Object.entries(errors)
  .sort(([one], [other]) => one.localeCompare(other))
  .map(([name, numbers]) => [
    code(name),
    ...numbers,
    plain(messages[name] ?? '').replace(/\{\{(\w+)\}\}/g, '_$1_'),
  ]);

const pages = {
  'routes.md': `# Route reference

These are the routes of [the API](../integration/command-and-api.md#the-api). A field that ends in \`?\` can be left out.
\`GET /openapi.json\` gives the type of each field, and of each answer. [SCIM](../integration/scim.md) and
[single sign-on](../integration/sso.md) have routes of their own, in their standards' formats.

"A person" calls with the access token from a sign-in, and "a key" is an API key.

${contents.join(' · ')}

${generated}

${routeSections.join('\n\n')}`,
  'errors.md': `# Error reference

A call that fails [gives one of these names](../integration/command-and-api.md#answers-and-errors) in \`error\`, and the name never changes.
Words in italics stand for a value that the message fills in. A few errors arise in the console or the command alone, and the
API never returns them.

${generated}

${table(['Error', 'HTTP status', 'Subcode', 'Message'], errorRows)}`,
};

/** Each page's text, by its file. */
export async function referencePages(): Promise<[file: string, text: string][]> {
  return Promise.all(
    Object.entries(pages).map(async ([name, text]) => {
      const filepath = path.join(root, 'docs/reference', name);
      return [filepath, await format(text, { ...(await resolveConfig(filepath)), filepath })];
    }),
  );
}

if (import.meta.main) {
  mkdirSync(path.join(root, 'docs/reference'), { recursive: true });
  for (const [file, text] of await referencePages()) writeFileSync(file, text);
}
