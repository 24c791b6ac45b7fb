import { expect, test } from 'vitest';
import { z } from '../../contract/core/index.ts';
import { desktop } from '../../contract/desktop/index.ts';
import { allOperations } from '../../contract/index.ts';
import { mayCallDesktop, mayCallService } from '../../main/allow-list.ts';

const stage = (name, permissions = []) => ({ name, operator: { permissions } });
const serviceCalls = (name) =>
  allOperations.filter((operation) => mayCallService(operation, stage(name)));
const desktopCalls = (state) =>
  Object.keys(desktop).filter((key) => mayCallDesktop(desktop[key], state));

test('no operation that takes or gives a token passes to the window', () => {
  const withTokens = allOperations.filter(({ input, output }) =>
    /(access|refresh)Token/.test(
      JSON.stringify([z.toJSONSchema(input, { io: 'input' }), z.toJSONSchema(output)]),
    ),
  );
  expect(withTokens).toHaveLength(4);
  expect(serviceCalls('signedIn').filter((operation) => withTokens.includes(operation))).toEqual(
    [],
  );
});

test('a visitor can only finish their enrolment, hand the screen back, or sign out', () => {
  expect(serviceCalls('confined').map(({ name }) => name)).toEqual([
    'factors.mine',
    'factors.finishEnrolment',
    'sessions.confirmIdentity',
  ]);
  expect(desktopCalls({ stage: stage('confined', ['readers.configure']), isDemo: false })).toEqual([
    'state',
    'setTheme',
    'setLanguage',
    'branding',
    'signOut',
    'readers',
  ]);
});

test('a locked screen can only be unlocked, taken over by a sign-in, or signed out of', () => {
  expect(serviceCalls('locked').map(({ name }) => name)).toEqual([
    'factors.mine',
    'sessions.confirmIdentity',
  ]);
  expect(desktopCalls({ stage: stage('locked', ['readers.configure']), isDemo: false })).toEqual([
    'state',
    'setTheme',
    'setLanguage',
    'branding',
    'answer',
    'choosePassword',
    'signOut',
    'readers',
    'readerTyped',
  ]);
});

test.for(['starting', 'firstRun', 'failed', 'signedOut'])(
  'nothing reaches the service from %s',
  (name) => {
    expect(serviceCalls(name)).toEqual([]);
  },
);

test('a real profile cannot reach the demo, and readers need their permission', () => {
  expect(desktopCalls({ stage: stage('signedIn'), isDemo: false })).toEqual([
    'state',
    'setTheme',
    'setLanguage',
    'branding',
    'signOut',
    'lock',
    'saveFile',
    'copyText',
    'readers',
    'readerTyped',
  ]);
  expect(desktopCalls({ stage: stage('signedIn', ['readers.configure']), isDemo: true })).toEqual(
    expect.arrayContaining(['demoTap', 'saveReaderProfile']),
  );
});
