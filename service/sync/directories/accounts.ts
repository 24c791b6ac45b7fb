// People whose password is in an LDAP directory: signing in with it, and the help desk's work on it.
import { setTimeout as pause } from 'node:timers/promises';
import { userStatus } from '#contract/people/users';
import { isRefusal, refusal } from '#contract/platform/core';
import { factorsWhere, type FactorName } from '#contract/sign-in/factors';
import { accountPermissions, directories, directoryTypes } from '#contract/sync/directories';
import {
  clearFailedAttempts,
  demandVerification,
  findManagedUser,
  findUser,
  isLockedByHand,
  reactivateLeaver,
  refuseIfOwnAccount,
  subjectOf,
} from '#service/people/users';
import {
  demand,
  handleInParts,
  handleInSteps,
  readableCode,
  type Handler,
  type ReadContext,
} from '#service/platform/core';
import { isAlertOpen } from '#service/sign-in/alerts';
import {
  demandFreshFactorOver,
  type DeskFactor,
  type Factor,
  type FactorExtensions,
  type Factors,
} from '#service/sign-in/factors';
import { accessTo, patienceMs, type Access } from './access.ts';
import { checkPassword, type Checked } from './check-password.ts';
import { noteSighting, type Sighting } from './sightings.ts';

/** The ids of the directories that did not answer the last tap in time. */
const slowDirectories = new Set<string>();

/** Undefined when the directory is too slow. It is still asked then, to learn when it is quick again. */
function askQuickly({ directory, use }: Access): Promise<Sighting | undefined> {
  const wasSlow = slowDirectories.has(directory.id);
  const asking = use(patienceMs.tap, ({ standing }) => Promise.resolve(standing)).then(
    (standing) => {
      slowDirectories.delete(directory.id);
      return standing;
    },
    (error: unknown) => {
      slowDirectories.add(directory.id);
      return isRefusal(error, 'outsideTooSlow') ? undefined : ('down' as const);
    },
  );
  return wasSlow ? Promise.race([asking, pause(patienceMs.tapWhenSlow, undefined)]) : asking;
}

/** For a factor that lets someone in without their directory password. */
function askingDirectory(own: Factor, name: FactorName): Factor {
  const verify: Factor['verify'] = async (context, user, answer, occasion) => {
    const verdict = await own.verify(context, user, answer, occasion);
    // A provider's word also unlocks a console, where no factor has come before it.
    const access =
      (occasion.isFirst ?? name === 'provider') ? await accessTo(context, user) : undefined;
    const sighting = access && (await askQuickly(access));
    if (!user || !sighting) return verdict;
    return async (writing, ...more) => {
      // Someone whom this deactivates is then refused as any inactive person is.
      await noteSighting(writing, access.directory, user.id, sighting);
      return verdict(writing, ...more);
    };
  };
  return { ...own, verify };
}

const ldapDirectories = ({ db }: ReadContext) =>
  db.selectFrom('directories').select('id').where('type', '=', directoryTypes.ldap);

const withPasswordInDirectory = (context: ReadContext) =>
  context.db.selectFrom('users').select('id').where('sourceId', 'in', ldapDirectories(context));

/** The password factor, which asks the directory for those whose password it keeps. */
function withDirectoryPasswords(own: DeskFactor): DeskFactor {
  return {
    ...own,

    marked: { ...own.marked, others: withPasswordInDirectory },

    holders: (context) =>
      context.db
        .selectFrom('users')
        .select('id')
        .where((user) =>
          user('id', 'in', own.holders(context)).or('sourceId', 'in', ldapDirectories(context)),
        ),

    challenge: async (context, user) =>
      (await accessTo(context, user))
        ? { factor: 'password', input: 'text' }
        : own.challenge(context, user),

    async verify(context, user, password, occasion) {
      const access = await accessTo(context, user);
      if (!user || !access) return own.verify(context, user, password);
      // Guesses at a locked account must not go on to lock it in the directory too.
      const checking =
        occasion?.isPaused || isLockedByHand(user, context.now)
          ? Promise.resolve<Checked>({ rejection: 'wrongAnswer' })
          : checkPassword(access, user.id, password, occasion?.stranger);
      // With the hash that anyone else's attempt costs, so that a quick answer gives nobody away.
      const [{ rejection, sighting }] = await Promise.all([
        checking,
        own.verify(context, undefined, password),
      ]);
      return async (writing) => {
        if (sighting) await noteSighting(writing, access.directory, user.id, sighting);
        return rejection;
      };
    },
  };
}

export function withDirectoryChecks(factors: Factors): Factors {
  const asking = factorsWhere(({ begins }) => begins).map(
    (name) => [name, askingDirectory(factors[name], name)] as const,
  );
  return {
    ...factors,
    ...Object.fromEntries(asking),
    password: withDirectoryPasswords(factors.password),
  };
}

/** With a capital and a digit, whatever it drew, for a directory that demands them. */
const temporaryPassword = (): string => `${readableCode()}-K7`;

export function accountHandlers({ users, afterChange }: FactorExtensions): Handler[] {
  return [
    handleInParts(directories.account, async ({ uniqueUserId }, { runtime, caller }) => {
      const context = runtime.read(caller);
      const user = await findUser(context, uniqueUserId);
      const access = await accessTo(context, user);
      if (!access) return { account: null };
      const { directory, mayChange } = access;
      const state = await access.use(patienceMs.password, (account) => account.state());
      const hasLeft = state === 'disabled' || state === 'gone';
      const isNews =
        (hasLeft && user.status === userStatus.active) ||
        (await isAlertOpen(context, { kind: 'directoryDown', about: directory.name }));
      if (isNews)
        await runtime.transact(caller, undefined, (writing) =>
          noteSighting(writing, directory, user.id, hasLeft ? state : 'enabled'),
        );
      return { account: { state, mayChange } };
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
        // Before the directory is changed, which no refusal here could undo.
        if (password) await demandFreshFactorOver(reading, found);
        const verified = password ? await demandVerification(reading, found, verification) : {};
        await access.use(patienceMs.change, (account) => account[action](password ?? ''));

        return async (context) => {
          const user = await findUser(context, uniqueUserId);
          const [subject, directory] = [subjectOf(user), access.directory.name];
          context.audit({ subject, detail: { directory, action, ...verified } });
          await clearFailedAttempts(context, user);
          if (action === 'enable') await reactivateLeaver(context, users, user, access.directory);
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
