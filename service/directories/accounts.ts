// People whose password is in an LDAP directory: signing in with it, and the help desk's work on it.
import { isRefusal, refusal } from '../../contract/core/index.ts';
import {
  accountPermissions,
  directories,
  directoryTypes,
} from '../../contract/directories/index.ts';
import {
  demand,
  handle,
  handleInSteps,
  readableCode,
  type Handler,
  type ReadContext,
} from '../core/index.ts';
import type { DeskFactor, FactorExtensions, Factors, Rejection } from '../factors/index.ts';
import {
  clearFailedAttempts,
  demandVerification,
  findManagedUser,
  findUser,
  isLocked,
  refuseIfOwnAccount,
  setActive,
  subjectOf,
  type UserRow,
} from '../users/index.ts';
import type { LdapAccount } from './connectors/ldap/account.ts';
import { readDirectories, surroundingsOf } from './directory.ts';
import { linkOf } from './links.ts';

interface Access {
  name: string;
  mayChange: boolean;
  use<Value>(work: (account: LdapAccount) => Promise<Value>): Promise<Value>;
}

async function accessTo(
  context: ReadContext,
  user: UserRow | undefined,
): Promise<Access | undefined> {
  if (!user?.sourceId) return undefined;
  const directory = (await readDirectories(context)).find(({ id }) => id === user.sourceId);
  const connection = directory?.connection;
  if (!directory || connection?.type !== directoryTypes.ldap) return undefined;
  return {
    name: directory.name,
    mayChange: connection.isEnableAdFunctionsAdmin,
    async use(work) {
      const { withAccount } = await import('./connectors/ldap/account.ts');
      const externalId = (await linkOf(context, user.id))?.externalId ?? '';
      return withAccount(connection, await surroundingsOf(context, directory), externalId, work);
    },
  };
}

const rejections = {
  right: null,
  wrong: 'wrongAnswer',
  locked: 'lockedInDirectory',
  disabled: 'disabledInDirectory',
  expired: 'expiredInDirectory',
} as const;

async function checkByBind(access: Access, password: string): Promise<Rejection | null> {
  try {
    return rejections[await access.use((account) => account.check(password))];
  } catch (error) {
    if (!isRefusal(error)) throw error;
    return 'directoryDown';
  }
}

/** The password factor, which asks the directory for those whose password it keeps. */
function withDirectoryPasswords(own: DeskFactor): DeskFactor {
  return {
    ...own,

    holders: (context) =>
      context.db
        .selectFrom('users')
        .select('id')
        .where((user) =>
          user.or([
            user('id', 'in', own.holders(context)),
            user(
              'sourceId',
              'in',
              context.db
                .selectFrom('directories')
                .select('id')
                .where('type', '=', directoryTypes.ldap),
            ),
          ]),
        ),

    challenge: async (context, user) =>
      (await accessTo(context, user))
        ? { factor: 'password', input: 'text' }
        : own.challenge(context, user),

    async verify(context, user, password) {
      const access = await accessTo(context, user);
      if (!user || !access) return own.verify(context, user, password);
      // Guesses at a locked account must not go on to lock it in the directory too.
      const checking = isLocked(user, context.now)
        ? Promise.resolve(rejections.wrong)
        : checkByBind(access, password);
      // With the hash that anyone else's attempt costs, so that a quick answer gives nobody away.
      const [rejection] = await Promise.all([checking, own.verify(context, undefined, password)]);
      return () => Promise.resolve(rejection);
    },
  };
}

export function withDirectoryChecks(factors: Factors): Factors {
  return { ...factors, password: withDirectoryPasswords(factors.password) };
}

/** With a capital and a digit, whatever it drew, for a directory that demands them. */
const temporaryPassword = (): string => `${readableCode()}-K7`;

export function accountHandlers({ users, afterChange }: FactorExtensions): Handler[] {
  return [
    handle(directories.account, async ({ uniqueUserId }, context) => {
      const access = await accessTo(context, await findUser(context, uniqueUserId));
      return {
        account: access
          ? { state: await access.use((account) => account.state()), mayChange: access.mayChange }
          : null,
      };
    }),

    handleInSteps(
      directories.changeAccount,
      async ({ uniqueUserId, action, verification }, reading) => {
        const found = await findManagedUser(reading, uniqueUserId);
        demand(reading, accountPermissions[action]);
        refuseIfOwnAccount(reading, found);
        const access = await accessTo(reading, found);
        if (!access?.mayChange) throw refusal('directoryFunctionsOff');
        const password = action === 'resetPassword' ? temporaryPassword() : null;
        const verified = password ? await demandVerification(reading, found, verification) : {};
        await access.use((account) => account[action](password ?? ''));

        return async (context) => {
          const user = await findUser(context, uniqueUserId);
          const [subject, directory] = [subjectOf(user), access.name];
          context.audit({ subject, detail: { directory, action, ...verified } });
          await clearFailedAttempts(context, user);
          if (action === 'enable' && (await linkOf(context, user.id))?.hasLeft)
            await setActive(context, users, user, true);
          if (password) {
            for (const react of afterChange) await react(context, user, ['password']);
            context.audit({ event: 'passwordReset', subject, detail: { directory, ...verified } });
          }
          return { temporaryPassword: password };
        };
      },
    ),
  ];
}
