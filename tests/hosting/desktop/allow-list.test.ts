import { expect, test } from 'vitest';
import { allOperations } from '#contract';
import { desktop } from '#contract/hosting/desktop';
import { z } from '#contract/platform/core';
import { mayCallDesktop, mayCallService } from '#main/allow-list.ts';

const stage = (name, permissions = []) => ({ name, operator: { permissions } });
const serviceCalls = (name) =>
  allOperations.filter((operation) => mayCallService(operation, stage(name)));
const desktopCalls = (state) =>
  Object.keys(desktop).filter((key) => mayCallDesktop(desktop[key], state));

/** What someone who is not signed in may ask: none gives a session, or anything of the operator's. */
const forStrangers = `factors.promptState sessions.remaining sessions.prompt security.requestUnlock
  biometrics.waiting phones.startSignInEnrolment phones.visualPushNumber phones.check phones.open phones.cancel
  phones.askForFace phones.confirmApp phones.sendCode phones.validateCode phones.mailLink links.forgot
  identityProviders.offered`.split(/\s+/);

const forCamera = `checkCapture beginCapture checkFrame checkLiveness endCapture
  abandonCapture`.split(/\s+/);

test('no operation that takes or gives a token passes to the window', () => {
  const withTokens = allOperations.filter(({ input, output }) =>
    /(access|refresh)Token/.test(
      JSON.stringify([z.toJSONSchema(input, { io: 'input' }), z.toJSONSchema(output)]),
    ),
  );
  expect(withTokens).toHaveLength(7);
  expect(serviceCalls('signedIn').filter((operation) => withTokens.includes(operation))).toEqual(
    [],
  );
});

test('the window can send no sample, and an operator cannot sign a consent', () => {
  const withSamples = allOperations.filter(({ input }) => 'deviceData' in input.shape);
  expect(withSamples).toHaveLength(2);
  for (const name of ['signedOut', 'signedIn', 'locked', 'confined'])
    expect(serviceCalls(name).filter((operation) => withSamples.includes(operation))).toEqual([]);
  expect(serviceCalls('signedIn').map(({ name }) => name)).not.toContain('biometrics.signConsent');
});

test('a visitor can only finish their enrolment, hand the screen back, or sign out', () => {
  expect(serviceCalls('confined').map(({ name }) => name)).toEqual([
    'factors.mine',
    'factors.finishEnrolment',
    'sessions.confirmIdentity',
    'workstation.isOwnBadge',
    'biometrics.consentDocument',
    'biometrics.signConsent',
    'biometrics.cancelEnrolment',
    'identityProviders.mine',
    'line.signTerms',
    'line.declineBiometric',
    'line.tests',
    'line.promptTest',
    'line.test',
    'line.endTests',
  ]);
  expect(desktopCalls({ stage: stage('confined', ['readers.configure']), isDemo: false })).toEqual([
    'state',
    'setTheme',
    'setLanguage',
    'branding',
    'askPasskey',
    'cancelPasskey',
    'askProvider',
    'cancelProvider',
    'signOut',
    'readers',
    ...forCamera,
  ]);
});

test('a locked screen can only be unlocked, taken over by a sign-in, or signed out of', () => {
  expect(
    serviceCalls('locked')
      .map(({ name }) => name)
      .sort(),
  ).toEqual(
    [
      'factors.mine',
      'sessions.confirmIdentity',
      'identityProviders.mine',
      'workstation.isOwnBadge',
      ...forStrangers,
    ].sort(),
  );
  expect(desktopCalls({ stage: stage('locked', ['readers.configure']), isDemo: false })).toEqual([
    'state',
    'setTheme',
    'setLanguage',
    'branding',
    'answer',
    'goOn',
    'choosePassword',
    'choosePin',
    'askPasskey',
    'cancelPasskey',
    'askProvider',
    'cancelProvider',
    'signOut',
    'raise',
    'readers',
    'readerTyped',
    ...forCamera,
  ]);
});

test('before sign-in, only what a stranger may ask reaches the service', () => {
  expect(serviceCalls('signedOut').map(({ name }) => name)).toEqual(forStrangers);
});

test.for(['starting', 'firstRun', 'failed'])('nothing reaches the service from %s', (name) => {
  expect(serviceCalls(name)).toEqual([]);
});

test('a real profile cannot reach the demo, and readers need their permission', () => {
  expect(desktopCalls({ stage: stage('signedIn'), isDemo: false })).toEqual([
    'state',
    'setTheme',
    'setLanguage',
    'branding',
    'askPasskey',
    'cancelPasskey',
    'askProvider',
    'cancelProvider',
    'signOut',
    'lock',
    'switchBack',
    'raise',
    'saveFile',
    'savePdf',
    'saveText',
    'openOutside',
    'copyText',
    'launch',
    'launchInBrowser',
    'readers',
    'readerTyped',
    ...forCamera,
    ...['about', 'updateStatus', 'checkForUpdate', 'installUpdate', 'saveSupportBundle'],
  ]);
  expect(desktopCalls({ stage: stage('signedIn', ['readers.configure']), isDemo: true })).toEqual(
    expect.arrayContaining(['demoTap', 'saveReaderProfile']),
  );
});
