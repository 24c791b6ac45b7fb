// Neither Windows nor macOS is at hand, so each one's own reader has a stand-in here.
import * as nativeRegistry from 'native-reg';
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir, userInfo } from 'node:os';
import path from 'node:path';
import { SaxesParser } from 'saxes';
import { afterAll, expect, test } from 'vitest';
import { readManagedFile } from '#main/managed/files.ts';
import { policyKey, readRegistry } from '#main/managed/registry.ts';
import { settingNames } from '#main/managed/settings.ts';
import { findProgram, root, skipReason } from '#tests/rigs/programs.ts';

const folder = mkdtempSync(path.join(tmpdir(), 'lanyard-managed-'));
afterAll(() => rmSync(folder, { recursive: true }));

const { ValueType, formatDWORD, formatMultiString, formatString, parseValue } = nativeRegistry;
const typed = (type, bytes) => Object.assign(bytes, { type });
const stored = {
  text: (text) => typed(ValueType.SZ, formatString(text)),
  multiText: (lines) => typed(ValueType.MULTI_SZ, formatMultiString(lines)),
  decimal: (number) => typed(ValueType.DWORD, formatDWORD(number)),
};

/** The values are the registry's own bytes, and the addon's own code decodes them. */
const registryWith = (values) => () => ({
  ...nativeRegistry,
  openKey: (hive, key) => (hive === nativeRegistry.HKLM && key === policyKey ? values : null),
  enumValueNames: Object.keys,
  queryValue: (key, name) => parseValue(key[name]),
  closeKey: () => undefined,
});

function tagsOf(file) {
  const tags = [];
  const parser = new SaxesParser();
  parser.on('opentag', ({ name, attributes }) => tags.push({ ...attributes, tag: name }));
  parser.write(readFileSync(path.join(root, 'assets/managed', file), 'utf8')).close();
  return tags;
}

test('each policy of the ADMX file writes a value that the console reads, and it has them all', () => {
  const settings = {
    serverAddress: 'https://lanyard.harbour.example',
    allowEmbeddedService: false,
    allowUpdates: true,
    updateFeed: 'https://files.harbour.example/lanyard',
    allowedPrograms: ['C:\\Program Files\\Clínica\\charts.exe', 'C:\\Windows\\System32\\mstsc.exe'],
    allowedCommands: [],
  };
  const tags = tagsOf('Lanyard.admx');
  const values = tags
    .filter(({ valueName }) => valueName)
    .map(({ tag, valueName }) => {
      const value = settings[valueName.replace(/^./, (first) => first.toLowerCase())];
      return [valueName, tag === 'policy' ? stored.decimal(Number(value)) : stored[tag](value)];
    });
  expect(Object.keys(settings)).toEqual(settingNames);
  expect(readRegistry(registryWith(Object.fromEntries(values)))).toEqual({
    source: 'registry',
    place: 'HKLM\\SOFTWARE\\Policies\\Lanyard',
    settings,
    unknownNames: [],
  });
  for (const policy of tags.filter(({ tag }) => tag === 'policy'))
    expect(policy).toMatchObject({ class: 'Machine', key: policyKey });
});

test('the ADML file has every text and box that the ADMX file names', () => {
  const [definitions, words] = [tagsOf('Lanyard.admx'), tagsOf('en-US/Lanyard.adml')];
  const named = definitions.flatMap(Object.values).filter((value) => value.startsWith('$('));
  const given = words.filter(({ id }) => id).map(({ tag, id }) => `$(${tag}.${id})`);
  expect(named.sort()).toEqual(given.sort());
  expect(words.flatMap(({ refId }) => refId ?? [])).toEqual(
    definitions.flatMap(({ id }) => id ?? []),
  );
});

test('an absent or empty key manages nothing, and one that is wrong or unreadable allows nothing', () => {
  expect(readRegistry(registryWith(null))).toBeNull();
  expect(readRegistry(registryWith({}))).toBeNull();
  expect(readRegistry(registryWith({ ALLOWUPDATES: stored.decimal(2) })).fault).toContain(
    'allowUpdates is neither',
  );
  expect(readRegistry(registryWith({ AllowedPrograms: stored.text('C:\\a.exe') })).fault).toContain(
    'not a list',
  );
  const denied = () => {
    throw new Error('Access is denied.');
  };
  expect(readRegistry(denied).fault).toContain('cannot be read (Error: Access is denied.)');
});

test('a binary property list is read, and converted again only when it changes', ({ skip }) => {
  const reason = skipReason(findProgram('python3'), 'python3');
  skip(reason !== undefined, reason);
  const [converter, runs, file] = ['plutil', 'runs', 'org.lanyard.console.plist'].map((name) =>
    path.join(folder, name),
  );
  const prelude = 'import json, plistlib, sys; given = plistlib.loads(sys.stdin.buffer.read())';
  const convert = `open(${JSON.stringify(runs)}, 'a').write('.'); ${prelude}; print(json.dumps(given))`;
  writeFileSync(converter, `#!/usr/bin/env python3\n${convert}\n`, { mode: 0o755 });
  const toBinary = `${prelude}; sys.stdout.buffer.write(plistlib.dumps(given, fmt=plistlib.FMT_BINARY))`;
  const example = readFileSync(path.join(root, 'assets/managed/org.lanyard.console.plist'));
  writeFileSync(file, execFileSync('python3', ['-c', toBinary], { input: example }), {
    mode: 0o644,
  });
  const read = () => readManagedFile(file, { administratorId: userInfo().uid, converter });

  expect(read()).toMatchObject({
    source: 'preferences',
    unknownNames: [],
    settings: { serverAddress: 'https://lanyard.hospital.example', allowedCommands: ['Services'] },
  });
  expect(read().fault).toBeUndefined();
  expect(readFileSync(runs, 'utf8')).toBe('.');
  writeFileSync(file, 'Damaged');
  expect(read().fault).toContain('cannot be read');
});
