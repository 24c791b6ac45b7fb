import { roleIds } from '#contract/people/roles';
import { paths } from '#contract/platform/core';
import { countStoppedKeys, unrevokedKeys } from '#service/people/api-keys';
import { countInState, usersInState, type UserExtensions } from '#service/people/users';
import { readSettings } from '#service/platform/companies';
import { type AttentionSource, countOf, days } from '#service/platform/core';
import type { Decide } from '#service/sign-in/decision';

const staleKeyDays = 90;

export function directoryAttention(extensions: UserExtensions, decide: Decide): AttentionSource[] {
  return [
    {
      position: 300,
      kind: 'locked',
      permission: 'users.lock',
      link: `${paths.users}?state=locked`,
      count: (context) => countInState(context, extensions, 'locked'),
    },
    {
      position: 301,
      kind: 'orphanedKeys',
      permission: 'apiKeys.delete',
      link: paths.apiKeys,
      count: (context) => countStoppedKeys(context, decide),
    },
    {
      position: 302,
      kind: 'sharedKeys',
      permission: 'apiKeys.delete',
      link: paths.apiKeys,
      count: (context) => countOf(unrevokedKeys(context).where('alsoKnownTo', 'is not', null)),
    },
    {
      position: 303,
      kind: 'stationsPending',
      permission: 'stations.approve',
      link: paths.stations,
      count: ({ db }) => countOf(db.selectFrom('stations').where('status', '=', 'pending')),
    },
    {
      position: 304,
      kind: 'notEnrolled',
      permission: 'badges.enrol',
      link: `${paths.users}?state=notEnrolled`,
      count: (context) => countInState(context, extensions, 'notEnrolled'),
    },
    {
      position: 305,
      kind: 'staleKeys',
      permission: 'apiKeys.delete',
      link: paths.apiKeys,
      count: (context) =>
        countOf(
          unrevokedKeys(context).where(
            (key) => key.fn.coalesce('lastUsedAt', 'createdAt'),
            '<',
            context.now - days(staleKeyDays),
          ),
        ),
    },
    {
      position: 306,
      kind: 'timeZone',
      permission: 'settings.edit',
      link: `${paths.settings}?tab=company`,
      count: async (context) => Number((await readSettings(context)).timeZone === null),
    },
    {
      position: 307,
      kind: 'soleOwner',
      permission: 'owners.manage',
      link: paths.administrators,
      async count(context) {
        const owners = usersInState(context, extensions, 'active').where(
          'roleId',
          '=',
          roleIds.owner,
        );
        return Number((await countOf(owners)) === 1);
      },
    },
  ];
}
