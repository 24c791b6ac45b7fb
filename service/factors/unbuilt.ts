import type { Factor } from './factor.ts';

export const unbuilt: Factor = {
  permissions: { enrol: 'users.resetPassword', remove: 'users.resetPassword' },
  holders: ({ db }) => db.selectFrom('users').select('id').where('id', '=', ''),
  challenge: () => Promise.resolve(null),
  verify: () => Promise.resolve(() => Promise.resolve('factorNotEnrolled')),
  remove: () => Promise.resolve(),
};
