// Managing a customer. The person's session stays in their own company, and a second token of that
// session acts in the customer, for as long as the session, the right and the link all last.
import { switching } from '#contract/hosting/customers';
import { hostingPermissions, reservedPermissions } from '#contract/people/roles';
import { refusal, type Permission } from '#contract/platform/core';
import {
  asHostStaff,
  readCompany,
  settingsOf,
  subjectOfCompany,
  timeZoneOf,
} from '#service/platform/companies';
import {
  anonymous,
  handle,
  handleInParts,
  hashToken,
  isCompanyActive,
  upsert,
  type Authenticator,
  type Caller,
  type Handler,
  type Runtime,
  type WriteContext,
} from '#service/platform/core';
import { readStanding, summaryOf } from '#service/platform/plans';
import { issueLastingToken } from '#service/sign-in/sessions';
import { customersOf, findCustomer, refuseUnlessActive, withCustomer } from './customer.ts';

declare module '#service/platform/core' {
  interface CompanyTables {
    /** In the person's own company. A session has at most one, which goes when its token does. */
    switches: { tokenHash: string; sessionId: string; customerId: string };
  }
}

const prefix = 'lyd_sw_';

/**
 * What stays the customer's own. Nobody can change an account that holds more than they do, so this
 * also keeps a host's staff from taking over an owner, an administrator or an EPCS seat.
 */
const withheld: readonly Permission[] = [
  ...reservedPermissions,
  ...hostingPermissions,
  'billing.manage',
  'epcs.enrol',
  'epcs.approve',
  'epcs.manage',
  // A key would go on working after its maker had lost the right to be there.
  'apiKeys.add',
];

/** Empty for someone who may not be in that customer now. */
async function permissionsIn(
  runtime: Runtime,
  home: Caller,
  customerId: string,
): Promise<Permission[]> {
  const context = runtime.read(home);
  const { permissions } = home.actor;
  if (!permissions.includes('accounts.switch') || !(await isCompanyActive(context))) return [];
  const { query } = await customersOf(context);
  const isLinked = await query.where('companyId', '=', customerId).executeTakeFirst();
  return isLinked ? permissions.filter((name) => !withheld.includes(name)) : [];
}

/**
 * Ends the caller's, and tells both logs. It has a transaction of its own, and takes the customer's
 * write lock before it touches the row, so that it never waits for a write that is waiting for it.
 */
async function endSwitch(runtime: Runtime, home: Caller, { isForced = false } = {}): Promise<void> {
  await runtime.transact(home, 'switchedOut', async (context) => {
    const { db, actor } = context;
    const ending = await db
      .selectFrom('switches')
      .selectAll()
      .where('sessionId', '=', actor.sessionId ?? '')
      .executeTakeFirst();
    if (!ending) return;
    await context.within(await asHostStaff(context, ending.customerId), async (inside) => {
      await db.deleteFrom('sessionTokens').where('hash', '=', ending.tokenHash).execute();
      const subject = subjectOfCompany({
        ...(await readCompany(inside)),
        companyId: inside.companyId,
      });
      for (const { audit } of [context, inside])
        audit({ subject, detail: { isForced: isForced || undefined } });
    });
  });
}

function beginSwitch(context: WriteContext, hostName: string): Promise<{ token: string }> {
  const { db, actor } = context;
  return withCustomer(context, hostName, async ({ customer, record }) => {
    refuseUnlessActive(customer);
    const session = await db
      .selectFrom('sessions')
      .select(['id', 'expiresAt'])
      .where('id', '=', actor.sessionId ?? '')
      .executeTakeFirstOrThrow(() => refusal('unauthorized'));
    const token = await issueLastingToken(context, session, prefix);
    const row = { tokenHash: hashToken(token), customerId: customer.companyId };
    // Of two that are asked for at once, the later one counts.
    await upsert(db, 'switches', ['sessionId'], { sessionId: session.id, ...row });
    record({});
    return { token };
  });
}

/** For everyone who is managing the company of `inside`. Their tokens are of no use without the row. */
export async function endSwitchesInto({ installation, companyId }: WriteContext): Promise<void> {
  await installation.deleteFrom('switches').where('customerId', '=', companyId).execute();
}

export const switchTokens = (runtime: Runtime, accessTokens: Authenticator): Authenticator => ({
  prefix,
  actorKind: 'hostStaff',

  async find(_, token, isActivity) {
    const found = await runtime.installation
      .selectFrom('switches')
      .select('customerId')
      .where('tokenHash', '=', hashToken(token))
      .executeTakeFirst();
    const home = found && (await accessTokens.find(runtime, token, isActivity));
    if (!found || !home) return undefined;
    const permissions = await permissionsIn(runtime, home, found.customerId);
    if (permissions.length === 0) {
      await endSwitch(runtime, home, { isForced: true });
      return undefined;
    }
    const guest = await asHostStaff(runtime.read(home), found.customerId);
    return { ...guest, actor: { ...guest.actor, permissions } };
  },

  async permissionsOf({ companyId: customerId }, userId) {
    const person = await runtime.installation
      .selectFrom('users')
      .select('companyId')
      .where('id', '=', userId)
      .executeTakeFirst();
    if (!person) return [];
    const home = { ...person, actor: anonymous };
    const permissions = await accessTokens.permissionsOf(runtime.read(home), userId);
    return permissionsIn(runtime, { ...home, actor: { ...anonymous, permissions } }, customerId);
  },
});

export const switchingHandlers: Handler[] = [
  handleInParts(switching.enter, ({ companyHostName }, { runtime, caller }) =>
    runtime.prepareAndWrite(caller, 'switchedIn', async (context) => {
      if (caller.actor.permissions.every((name) => withheld.includes(name)))
        throw refusal('nothingToManage');
      // First, so that a refusal leaves them where they are.
      refuseUnlessActive(await findCustomer(context, companyHostName));
      await endSwitch(runtime, caller);
      return (writing) => beginSwitch(writing, companyHostName);
    }),
  ),

  handle(switching.standing, async (_, context) => {
    const company = await readCompany(context);
    return {
      company: { ...company, companyName: company.name },
      timeZone: timeZoneOf(company),
      plan: summaryOf(await readStanding(context)),
      permissions: [...context.actor.permissions],
      enableFaceVerify: settingsOf(company).enableFaceVerify,
    };
  }),

  handleInParts(switching.leave, (_, { runtime, caller }) =>
    endSwitch(runtime, caller).then(() => ({})),
  ),
];
