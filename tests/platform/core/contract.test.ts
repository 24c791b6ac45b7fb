import { ESLint } from 'eslint';
import { expect, test } from 'vitest';
import { allOperations } from '#contract';
import { desktop } from '#contract/hosting/desktop';
import { menuSections } from '#contract/people/roles';
import {
  auditEvents,
  readEnvelope,
  refusal,
  searchWords,
  tableOf,
  topicsOf,
  wordsOf,
  writeEnvelope,
} from '#contract/platform/core';
import { root } from '#tests/rigs/programs.ts';
import { fc } from '#tests/rigs/seeded.ts';

const overTheWire = (result) => readEnvelope(JSON.stringify(writeEnvelope(result).body));

test('any value, and a failure, survive the envelope', () => {
  fc.assert(
    fc.property(
      fc.json(),
      (text) =>
        JSON.stringify(overTheWire({ ok: true, value: JSON.parse(text) }).value) ===
        JSON.stringify(JSON.parse(text)),
    ),
  );
  const { failure } = refusal('userNameTaken', { userName: '{{name}} $&' }, 'userName');
  expect(overTheWire({ ok: false, failure })).toEqual({ ok: false, failure });
  expect(failure.message).toBe('Someone already has the user name {{name}} $&.');
});

test("other text is no envelope, and a newer service's error keeps its message", () => {
  fc.assert(fc.property(fc.oneof(fc.string(), fc.json()), (text) => readEnvelope(text) === null));
  const newer = {
    response_code: 0,
    response_subcode: 999,
    response_text: 'No seats left.',
    response_data: '{}',
    error: 'seatLimit',
  };
  expect(readEnvelope(JSON.stringify(newer)).failure).toMatchObject({
    error: 'unexpected',
    message: 'No seats left.',
  });
});

test('search words are the same whatever the case or the Unicode form', () => {
  fc.assert(
    fc.property(fc.stringMatching(/^[a-zà-öø-žß' -]{0,20}$/), (text) => {
      expect(searchWords(text.toUpperCase().normalize('NFD'))).toEqual(searchWords(text));
    }),
  );
});

test('no two operations share a route, and no GET writes', () => {
  expect(new Set(allOperations.map(({ route }) => route.toLowerCase())).size).toBe(
    allOperations.length,
  );
  expect(allOperations.filter(({ route, audit }) => route.startsWith('GET') && audit)).toEqual([]);
});

test('every audit event has its own number, and words', () => {
  expect(new Set(Object.values(auditEvents).map(({ type }) => type)).size).toBe(
    Object.keys(auditEvents).length,
  );
  expect(Object.keys(wordsOf('console').audit.events).sort()).toEqual(
    Object.keys(auditEvents).sort(),
  );
});

test('every menu entry and section has its own id', () => {
  const ids = [
    ...Object.values(tableOf('menu')).map(({ id }) => id),
    ...Object.values(menuSections),
  ];
  expect(new Set(ids).size).toBe(ids.length);
});

test('every event touches only tables of operations that exist', () => {
  const tables = new Set(allOperations.map(({ name }) => name.split('.')[0]));
  expect(
    Object.keys(auditEvents)
      .flatMap(topicsOf)
      .filter((topic) => !tables.has(topic)),
  ).toEqual([]);
});

test.for([
  ['lanyard.hospital.example', 'https://lanyard.hospital.example'],
  [' https://lanyard.hospital.example:8470/x ', 'https://lanyard.hospital.example:8470'],
  ['http://127.0.0.1:8470', 'http://127.0.0.1:8470'],
  ['http://lanyard.hospital.example', undefined],
  ['http://127.0.0.1.hospital.example', undefined],
  ['https://user:secret@hospital.example', undefined],
  ['file:///etc', undefined],
])('the server address %s becomes %s', ([address, expected]) => {
  expect(desktop.connect.input.safeParse({ address }).data?.address).toBe(expected);
});

test.for([
  ['renderer/core/format.ts', '../../service/index.ts', 'import-x/no-restricted-paths'],
  ['main/paths.ts', '../native/readers/index.ts', 'import-x/no-restricted-paths'],
  ['service/people/users/lockout.ts', '#service/methods/badges', 'import-x/no-restricted-paths'],
  [
    'service/methods/badges/enrol.ts',
    '#internal/service/people/users/user.ts',
    'import-x/no-restricted-paths',
  ],
  ['service/people/groups/index.ts', '../users/user.ts', 'import-x/no-restricted-paths'],
  ['service/platform/core/time.ts', '#service/platform/jobs', 'import-x/no-restricted-paths'],
  ['service/platform/core/time.ts', 'electron', 'no-restricted-imports'],
  ['contract/platform/core/fold.ts', 'node:fs', 'no-restricted-imports'],
  ['contract/platform/core/messages.ts', './errors.ts', 'import-x/no-cycle'],
])('the linter stops %s from importing %s', async ([filePath, imported, rule]) => {
  const linter = new ESLint({
    cwd: root,
    ruleFilter: ({ ruleId }) => ruleId === rule,
    overrideConfig: { languageOptions: { parserOptions: { projectService: false } } },
  });
  const [{ messages }] = await linter.lintText(
    `import * as other from '${imported}';\nexport default other;\n`,
    { filePath },
  );
  expect(messages.map(({ ruleId }) => ruleId)).toEqual([rule]);
});

test.for([
  ['tests/people/users/users.service.test.ts', 'expect(process.pid, document)', 'expect document'],
  ['tests/people/users/users.spec.ts', 'window.open(document.title, name, status)', 'name status'],
])('the linter finds the undefined names in %s', async ([filePath, code, names]) => {
  const linter = new ESLint({ cwd: root, ruleFilter: ({ ruleId }) => ruleId === 'no-undef' });
  const [{ messages }] = await linter.lintText(code, { filePath });
  expect(messages.map(({ message }) => message)).toEqual(
    names.split(' ').map((name) => `'${name}' is not defined.`),
  );
});
