import { ZxcvbnFactory } from '@zxcvbn-ts/core';
import * as common from '@zxcvbn-ts/language-common';
import * as english from '@zxcvbn-ts/language-en';
import { expect, test, vi } from 'vitest';
import { demoBackupPassword } from '#contract/hosting/backups';
import { defaultSettings } from '#contract/platform/companies';
import {
  commonPinsIn,
  guessabilityOf,
  passwordRules,
  passwordStrength,
  pinProblem,
} from '#contract/sign-in/factors';
import { fc } from '#tests/rigs/seeded.ts';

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

const estimator = new ZxcvbnFactory({
  dictionary: { ...common.dictionary, ...english.dictionary },
  graphs: common.adjacencyGraphs,
});
const names = ['Harbour General', 'Zoë', "O'Brien-Okafor", 'zokafor'];
const judge = (password) => guessabilityOf(estimator, password, names);
const list = (text) => text.trim().split(/\s+/);

test.for(
  list(`Password1! Welcome123! P@ssw0rd2027! Summer2027! Qwerty123!@# Pharmacy#2027 Summer-2027-!
    January2027! Letmein2027!! Changeme123! 1qaz2wsx!QAZ Aa1!Aa1!Aa1! Abcdef123456! Abcd1234!@#$
    Welcome@Hospital1 MyPassword123! Contraseña123! Passw0rd!Passw0rd! 2027!Football Aa123456789!
    Asdfghjkl;1 Aaaaaaaaa1! ILoveYou2027! 12345678 Monday@12345
    !QAZ2wsx#EDC 1qaz@WSX3edc ZAQ!2wsxcde3`),
)('%s is common', (password) => {
  expect(judge(password).weakness).toBe('common');
});

test.for(
  list(`HarbourGeneral2027! Harbour-General-2027 H@rb0urG3neral#1 Harbour2027! Welcome2Harbour!
    Zoe.Okafor#1985 Okafor-Zoë-2027! OBrien2027! Zoe@Harbour123 Z.O'Brien#2027 Rofako2027!! ZoeOkafor19850312!
    HarbourGeneralHospital1! Zoe-Okafor-Harbour-General-2027!`),
)('%s is made of names', (password) => {
  expect(judge(password).weakness).toBe('madeOfNames');
});

test.for([
  ...list(`Harbour-Lantern-42 Tr4in-yard Ärztin-Ωmega-7 Grüne-Tür#7354ab xK9#mQ2$vL kqzvmwpx
    Zoe#8f3k!92x7 Summer-Gravel-Otter-9 Lantern#8391-7264 数据库的钥匙在保险箱里`),
  'correct horse battery staple',
  'Kept in the safe, 2031',
])('%s is accepted', (password) => {
  expect(judge(password).weakness).toBeUndefined();
});

test("the demo's backup password is accepted at the demo's hospital", () => {
  const { weakness } = guessabilityOf(estimator, demoBackupPassword, ['Lakeside Sample Hospital']);
  expect(weakness).toBeUndefined();
});

test('any text and any name can be judged, and the estimator never gets a long one', () => {
  const check = vi.fn((text, words) => estimator.check(text, words));
  const text = fc.string({ unit: 'binary', maxLength: 30 });
  fc.assert(
    fc.property(text, text, (password, name) => {
      expect(guessabilityOf({ check }, password, [name]).magnitude).toBeGreaterThanOrEqual(0);
    }),
  );
  guessabilityOf({ check }, '4@1!ﷺ'.repeat(200), names);
  expect(Math.max(...check.mock.calls.map(([given]) => [...given].length))).toBe(64);
});

test.for([
  ['Password123!', 'weak'],
  ['Harbour-General-2027', 'weak'],
  ['a long one with no capital or digit', 'weak'],
  ['Quartz-zokafor-Lantern-42', 'weak'],
  ['Tr4in-yard', 'good'],
  ['xK9#mQ2$vL7', 'strong'],
  ['Kept in the safe, 2031', 'veryStrong'],
])('the meter says that %s is %s', ([password, strength]) => {
  const rules = passwordRules(password, defaultSettings.password, 'zokafor');
  expect(passwordStrength(rules, judge(password))).toBe(strength);
});

const commonPins = commonPinsIn(common.dictionary['passwords-common']);
const isRefused = (pin) => pinProblem(pin, 4) !== undefined || commonPins.has(pin);

test('patterned and common PINs are refused', () => {
  const weak = list(`123456 654321 121212 112233 123123 147258 159753 000001 100000 111111 123321
    789456 102030 111222 123457 246810 135790 567890 696969 202020 112358 142536 159357 123654
    1234 4321 1212 1122 2580 1985 2027 0001 12345678 87654321 11223344 12341234 1234567890`);
  expect(weak.filter((pin) => !isRefused(pin))).toEqual([]);
  expect(list('482913 483920 739184 4829 48291375').filter(isRefused)).toEqual([]);
});

test.for([
  [4, 0.04],
  [6, 0.02],
  [8, 0.005],
])('few PINs of %i digits are refused', ([length, share]) => {
  // The step shares no factor with ten, so the 10,000 are spread evenly and all differ.
  const pins = Array.from({ length: 10_000 }, (_, index) =>
    String((index * 61_803_399) % 10 ** length).padStart(length, '0'),
  );
  expect(pins.filter(isRefused).length / pins.length).toBeLessThan(share);
});
