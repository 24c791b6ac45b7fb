// What end users are shown must exist in every language. The keys are read from the screens' source.
import { globSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { definitions } from '#internal/contract/definitions.ts';
import { languages, message, refusal, speak, translated, wordsOf } from '#contract/platform/core';
import { root } from '#tests/rigs/programs.ts';

const endUserScreens = [
  'renderer/app/{App,DeadEnds,HelpPage,Palette,Shell,SideMenu,UserMenu}.tsx',
  'renderer/app/manual/Manual.tsx',
  'renderer/app/{operator-actions,shell-pages}.ts',
  'renderer/features/*/{capture,flow,notifications,passkeys,self-service,sessions}/**/*.{ts,tsx}',
  'renderer/features/methods/{badges/TapSteps,mailed-links/LinkScreens,phones/MethodItems,phones/enrolment/*}.tsx',
  'renderer/features/methods/biometrics/{AnswerByNumber,Capture*,ConsentStep,EnrolBiometric}.tsx',
  'renderer/features/methods/biometrics/{NoticeText,OwnBiometricsCard,RecordDialogs,StatusList}.tsx',
  'renderer/features/hosting/billing/OwnPlan.tsx',
  'renderer/features/sync/devices/here/*.tsx',
  'renderer/features/epcs/own/*.tsx',
  'renderer/features/access/{delegations,launcher}/own/*.{ts,tsx}',
  'renderer/hosted/**/*.tsx',
  'renderer/features/sign-in/setup/CompanyFields.tsx',
  'renderer/features/sign-in/factors/{ChooseSecrets,NewPasswordFields,NewPinFields,PasswordGuide}.tsx',
  'renderer/features/people/users/UserDetails.tsx',
  'renderer/ui/{DataTable,Dialog,Form,Gate,Notices,Page,ReaderStatus}.tsx',
  'renderer/ui/table-state.ts',
];

/** In those files, and yet shown only to administrators. */
const forAdministrators = /^(demo|guides|readers\.families|startUp|switching|users|userActions)\./;

const endUserMessages = new RegExp(
  [
    '^(passwordRules|factorsInMail)\\.',
    '^errors\\.(hostNameTaken|signUp\\w+|needsMainAddress)$',
    '^fields\\.(oneLabel|reservedName)$',
    '^errors\\.(\\w+Elsewhere|directoryDown|nearDirectoryLock|(locked|disabled|expired)InDirectory)$',
    '^roles\\.[79]$',
    '^menu\\.(account|signInMethods|own\\w+)$',
    '^browser\\.',
    '^notification\\w+\\.(your|delegatedToYou)',
    '^fields\\.(required|tooLong|controlCharacters|mismatch|pin|pinGuessable|appCode|passkeyName|passwordRules)$',
    '^errors\\.(unexpected|tooManyRequests|unauthorized|forbidden|company\\w+|\\w*[sS]ignInFailed)$',
    '^errors\\.(wrongAnswer|account(Locked|Inactive)|factorNot\\w+|flowExpired|temporaryExpired)$',
    '^errors\\.(passwordUnchanged|station(NotApproved|ProofInvalid)|serv(ice|er)Unreachable)$',
    '^errors\\.(certificateRefused|signOutNotDelivered|notAllowedNow)$',
    '^errors\\.(freshFactorNeeded|policyDenied|firstFactorNotAllowed|portalDisabled)$',
    '^errors\\.(stillWaiting|promptDenied|promptExpired|codeUsed|resendTooSoon)$',
    '^errors\\.(tooManyPrompts|tooManyGuesses|pinUnchanged|enrolmentDisabled)$',
    '^errors\\.(lastFactor|phoneRemoved|phoneClockWrong|tooManyDevices|enrolmentExpired)$',
    '^errors\\.(wrongNumber|linkExpired|alreadyActivated|noResetByMail|passkeyRefused)$',
    '^errors\\.(passkeyTaken|passkeyCancelled|ceremonyExpired|browserNotOpened)$',
    '^errors\\.(sessionNotFound|badgeNotYours|ownBadgeExists|pageOffline)$',
    '^errors\\.(phoneNeedsHttps|phoneCannotKeepKey)$',
    '^errors\\.(biometric|camera|capture|consent|face|sample)\\w+$',
    '^errors\\.(noConsent|stationMayNotCapture|templateNotFound|engineDiffers|fileCameraRefused)$',
    '^errors\\.(enrolmentNotHere|enrolmentNeedsCode|mailNotEnough)$',
    '^errors\\.subscriptionExpired$',
    '^errors\\.(remoteLockUsed|tapDoesNotSignOut|stationMessageNotFound|keptOutHere)$',
    '^errors\\.idp\\w+$',
    '^errors\\.(delegation\\w+|launch[A-Z]\\w+|vault\\w+|application(NotFound|Inactive))$',
    '^fields\\.(delegation\\w+|applicationAddress)$',
    '^menu\\.launcher$',
    '^errors\\.(signOnExpired|applicationUnknown|returnAddressUnknown|unsolicitedRefused)$',
    '^errors\\.(oidcRequestRefused|samlRequest\\w+|nameIdMissing|notAssigned)$',
    '^errors\\.not(Live|Recognised|Confirmed)$',
  ].join('|'),
);

const read = (file) => readFileSync(path.join(root, file), 'utf8');

function flatten(node, prefix = '') {
  return Object.entries(node).flatMap(([key, value]) =>
    typeof value === 'string' ? [[prefix + key, value]] : flatten(value, `${prefix}${key}.`),
  );
}

const catalogue = (part, language) => Object.fromEntries(flatten(wordsOf(part, language)));

/** Every quoted text in the screens that is a key, with `${…}` standing for any one part of it. */
function keysOnScreens(english) {
  const source = globSync(endUserScreens, { cwd: root }).map(read).join('\n');
  const patterns = [...source.matchAll(/['`]([a-z]\w*(?:\.(?:\w+|\$\{[^}]+\}))*)['`]/g)].map(
    ([, key]) => new RegExp(`^${key.replace(/\$\{[^}]+\}/g, '\\w+')}(_one|_other)?$`),
  );
  return Object.keys(english).filter(
    (key) => !forAdministrators.test(key) && patterns.some((pattern) => pattern.test(key)),
  );
}

const placeholders = (text) => [...text.matchAll(/\{\{(\w+)/g)].map(([, name]) => name).sort();

describe.for(languages.filter((language) => language !== 'en'))('%s', (language) => {
  test.for([
    ['console', keysOnScreens],
    ['messages', (english) => Object.keys(english).filter((key) => endUserMessages.test(key))],
  ])(
    '%s has every key that end users see, no other, and the same placeholders',
    ([part, needed]) => {
      const [english, translation] = [catalogue(part, 'en'), catalogue(part, language)];
      expect(Object.keys(translation).sort()).toEqual(needed(english).sort());
      for (const [key, text] of Object.entries(translation))
        expect([key, placeholders(text)]).toEqual([key, placeholders(english[key])]);
    },
  );
});

test('no two features give words to the same key, or declare the same name', () => {
  const keys = definitions.flatMap(({ words, errors, events, permissions, paths, menu }) => [
    ...flatten(words).map(([key]) => key),
    ...Object.entries({ errors, events, permissions, paths, menu }).flatMap(([kind, table]) =>
      Object.keys(table ?? {}).map((name) => `${kind}.${name}`),
    ),
  ]);
  expect(keys.filter((key, index) => keys.indexOf(key) !== index)).toEqual([]);
});

test("a refusal from the service is put into the console's language, beside its field too", () => {
  const { failure } = refusal('companyNotFound', { hostName: 'norte' }, 'companyHostName');
  speak('es');
  onTestFinished(() => speak('en'));

  const spanish = 'Ninguna organización tiene el nombre de host norte.';
  expect(translated(failure)).toMatchObject({
    message: spanish,
    fields: { companyHostName: spanish },
  });
  expect(message('errors', 'groupNotFound')).toBe('That group was not found.');
});
