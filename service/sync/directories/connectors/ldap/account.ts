// One person's account in an LDAP directory, as it is at this moment.
import { AndFilter, Attribute, BerWriter, Change, type Entry } from 'ldapts';
import { refusal } from '#contract/platform/core';
import type { LdapConnection } from '#contract/sync/directories';
import type { Surroundings } from '../connector.ts';
import { accountIsDisabled, dialectOf, dnKey, personFilter, textOf } from './dialect.ts';
import { lockoutAttributes, lockoutOf, type Lockout } from './lockout.ts';
import { LdapSession } from './session.ts';

export interface LdapAccount {
  /** Known without a further question to the directory. */
  standing: 'enabled' | 'disabled' | 'gone';
  state(): Promise<'usable' | 'locked' | 'disabled' | 'gone'>;
  lockout(): Promise<Lockout>;
  /** Afterwards the connection is theirs or nobody's, and good for nothing more. */
  check(
    password: string,
  ): Promise<'right' | 'wrong' | 'locked' | 'restricted' | 'disabled' | 'gone' | 'expired'>;
  unlock(): Promise<void>;
  enable(): Promise<void>;
  /** The directory is told that it must be changed at its first use. */
  resetPassword(password: string): Promise<void>;
}

const computedControl = 'msDS-User-Account-Control-Computed';
const isLockedOut = 0x10;
const passwordModifyOperation = '1.3.6.1.4.1.4203.1.11.1';

/** Active Directory says in its refusal of a bind what was wrong. */
const bindCodes = {
  // Not at this hour, and not from this computer. The account itself is in order.
  530: 'restricted',
  531: 'restricted',
  532: 'expired',
  533: 'disabled',
  701: 'disabled',
  773: 'expired',
  775: 'locked',
} as const;

function isBindAccount(entry: Entry, { bindName }: LdapConnection): boolean {
  const name = bindName.toLowerCase();
  const short = name.replace(/^.*\\|@.*$/, '');
  return (
    dnKey(entry.dn) === dnKey(bindName) ||
    textOf(entry, 'userPrincipalName').toLowerCase() === name ||
    textOf(entry, 'sAMAccountName').toLowerCase() === short
  );
}

function accountOf(session: LdapSession, found: Entry | undefined, now: number): LdapAccount {
  const { connection } = session;
  const isDisabled = !found || !dialectOf(connection).isEnabled(found, now);
  const entry = (): Entry => {
    if (!found) throw refusal('notInDirectory');
    return found;
  };
  const replace = (values: Record<string, string[] | Buffer[]>): Promise<void> => {
    const changes = Object.entries(values).map(
      ([type, list]) =>
        new Change({ operation: 'replace', modification: new Attribute({ type, values: list }) }),
    );
    return session.ask((client) => client.modify(entry().dn, changes));
  };
  const clear = (...attributes: string[]): Promise<void> => {
    const present = attributes.filter((name) => textOf(entry(), name));
    return present.length > 0
      ? replace(Object.fromEntries(present.map((name) => [name, []])))
      : Promise.resolve();
  };

  return {
    standing: !found ? 'gone' : isDisabled ? 'disabled' : 'enabled',

    async state() {
      if (isDisabled) return found ? 'disabled' : 'gone';
      const isLocked = connection.isActiveDirectory
        ? Number(textOf(await session.entryAt(found.dn, [computedControl]), computedControl)) &
          isLockedOut
        : textOf(found, 'pwdAccountLockedTime');
      return isLocked ? 'locked' : 'usable';
    },

    lockout: () => lockoutOf(session, entry()),

    async check(password) {
      if (isDisabled) return found ? 'disabled' : 'gone';
      const objection = await session.bind(found.dn, password);
      if (objection === null) return textOf(found, 'pwdReset') === 'TRUE' ? 'expired' : 'right';
      const code = Number(/, data (\d{3}),/.exec(objection)?.[1]);
      return code in bindCodes ? bindCodes[code as keyof typeof bindCodes] : 'wrong';
    },

    async unlock() {
      if (connection.isActiveDirectory) return replace({ lockoutTime: ['0'] });
      // Here one attribute holds both, and unlocking must not enable.
      if (found && isDisabled) throw refusal('disabledInDirectory');
      return clear('pwdAccountLockedTime');
    },

    enable() {
      if (!connection.isActiveDirectory) return clear('pwdAccountLockedTime', 'nsAccountLock');
      const control = Number(textOf(entry(), 'userAccountControl')) & ~accountIsDisabled;
      return replace({ userAccountControl: [String(control)] });
    },

    async resetPassword(password) {
      // Whoever resets it sees the password, and a role here says nothing of rank there.
      if (textOf(entry(), 'adminCount') === '1' || isBindAccount(entry(), connection))
        throw refusal('privilegedInDirectory');
      if (connection.isActiveDirectory)
        return replace({
          unicodePwd: [Buffer.from(`"${password}"`, 'utf16le')],
          pwdLastSet: ['0'],
        });
      // A new password lifts any lock there.
      if (found && isDisabled) throw refusal('disabledInDirectory');
      const request = new BerWriter();
      request.startSequence();
      request.writeString(entry().dn, 0x80);
      request.writeString(password, 0x82);
      request.endSequence();
      await session.ask((client) => client.exop(passwordModifyOperation, request.buffer));
      // A server with no password policy has no such mark.
      await replace({ pwdReset: ['TRUE'] }).catch(() => undefined);
    },
  };
}

/** It is found by its id each time, since its name may have passed to someone else. */
export async function withAccount<Value>(
  connection: LdapConnection,
  around: Surroundings,
  externalId: string,
  work: (account: LdapAccount) => Promise<Value>,
): Promise<Value> {
  const dialect = dialectOf(connection);
  const filter = new AndFilter({ filters: [personFilter(connection), dialect.withId(externalId)] });
  const session = await LdapSession.open(connection, around);
  try {
    const [entry] = await session.first({
      filter,
      attributes: [
        ...dialect.stateAttributes,
        ...lockoutAttributes,
        'pwdReset',
        'adminCount',
        'sAMAccountName',
        'userPrincipalName',
      ],
    });
    return await work(accountOf(session, entry, Date.now() - (around.clockAheadBy ?? 0)));
  } finally {
    await session.close();
  }
}
