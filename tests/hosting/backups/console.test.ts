import { expect, test } from 'vitest';
import { mayRestore } from '#contract/hosting/desktop';

const signedIn = (...permissions) => ({ name: 'signedIn', operator: { permissions } });
const failed = (error) => ({ name: 'failed', failure: { error } });

test.for([
  ['whoever runs the installation', { stage: signedIn('installation.manage') }, true],
  ['any other administrator', { stage: signedIn('settings.edit') }, false],
  [
    'a console of a server',
    { stage: signedIn('installation.manage'), serverAddress: 'https://a.example' },
    false,
  ],
  [
    'a desk that may not hold data',
    { stage: signedIn('installation.manage'), allowsEmbedded: false },
    false,
  ],
  ['a passer-by at sign-in', { stage: { name: 'signedOut' } }, false],
  ['a passer-by who has taken the port', { stage: failed('portBusy') }, false],
  ['a desk whose database is damaged', { stage: failed('databaseDamaged') }, true],
])('whether %s may restore', ([, state, isAllowed]) => {
  expect(mayRestore({ allowsEmbedded: true, ...state })).toBe(isAllowed);
});
