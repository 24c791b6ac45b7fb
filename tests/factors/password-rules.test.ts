import { expect, test } from 'vitest';
import { defaultSettings } from '../../contract/companies/index.ts';
import { passwordRules, passwordStrength } from '../../contract/factors/index.ts';

const unmet = (password, userName = 'zokafor') =>
  passwordRules(password, defaultSettings.password, userName)
    .filter(({ met }) => !met)
    .map(({ text }) => text);

test('each rule is judged by itself, in any script', () => {
  expect(unmet('Ärztin-Ωmega-7')).toEqual([]);
  expect(unmet('harbour-lantern-4')).toEqual(['An upper-case letter']);
  expect(unmet('Harbour-Lantern')).toEqual(['A number']);
  expect(unmet('My-ZÖKAFOR-42')).toEqual(['No user name inside it']);
  expect(unmet('Harbour-Lantern-42', 'ha')).toEqual([]);
});

test('length counts characters and not bytes', () => {
  expect(unmet(`Aa1${'🔑'.repeat(47)}`)).toEqual([]);
  expect(unmet(`Aa1${'🔑'.repeat(48)}`)).toEqual(['10 to 50 characters']);
});

test.for([
  ['Password123!', 'weak'],
  ['Aa1!Aa1!Aa1!Aa1!', 'weak'],
  ['Tr4in-yard', 'good'],
  ['Tr4in-yard-Owl', 'strong'],
  ['Harbour-Lantern-42', 'veryStrong'],
])('%s is %s', ([password, strength]) => {
  expect(passwordStrength(password)).toBe(strength);
});
