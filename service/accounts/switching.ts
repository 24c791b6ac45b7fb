// Managing a customer. The person's session stays in their own company, and a second token of that
// session acts in the customer, for as long as the session, the right and the link all last.
import { switching } from '../../contract/accounts/index.ts';
import { refusal, type Permission } from '../../contract/core/index.ts';
import { hostingPermissions, reservedPermissions } from '../../contract/roles/index.ts';
import { readCompany, settingsOf } from '../companies/index.ts';
import {
  anonymous,
  handle,
  hashToken,
  isCompanyActive,
  type Authenticator,
  type Caller,
  type Handler,
  type Runtime,
  type WriteContext,
} from '../core/index.ts';
import { readStanding, summaryOf } from '../plans/index.ts';
import { accessTokens, issueLastingToken } from '../sessions/index.ts';
import {
  asHostStaff,
  customersOf,
  refuseUnlessActive,
  subjectOfCompany,
  withCustomer,
} from './customer.ts';

declare module '../core/database/tables.ts' {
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

/** Ends the caller's, and tells both logs. */
async function endSwitch(context: WriteContext, { isForced = false } = {}): Promise<void> {
  const { db, actor, installation } = context;
  const ended = await db
    .deleteFrom('switches')
    .where('sessionId', '=', actor.sessionId ?? '')
    .returningAll()
    .executeTakeFirst();
  if (!ended) return;
  await db.deleteFrom('sessionTokens').where('hash', '=', ended.tokenHash).execute();
  const customer = await installation
    .selectFrom('companies')
    .selectAll()
    .where('companyId', '=', ended.customerId)
    .executeTakeFirstOrThrow();
  const entry = {
    event: 'switchedOut',
    subject: subjectOfCompany(customer),
    detail: { isForced: isForced || undefined },
  } as const;
  context.audit(entry);
  await context.within(await asHostStaff(context, ended.customerId), ({ audit }) =>
    Promise.resolve(audit(entry)),
  );
}

/** For everyone who is managing the company of `inside`. Their tokens are of no use without the row. */
export async function endSwitchesInto({ installation, companyId }: WriteContext): Promise<void> {
  await installation.deleteFrom('switches').where('customerId', '=', companyId).execute();
}

export const switchTokens = (runtime: Runtime): Authenticator => ({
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
      await runtime.transact(home, undefined, (context) => endSwitch(context, { isForced: true }));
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
  handle(switching.enter, async ({ companyHostName }, context) => {
    const { db, actor } = context;
    const session = await db
      .selectFrom('sessions')
      .select(['id', 'expiresAt'])
      .where('id', '=', actor.sessionId ?? '')
      .executeTakeFirstOrThrow(() => refusal('unauthorized'));
    if (!actor.permissions.some((name) => !withheld.includes(name)))
      throw refusal('nothingToManage');
    await endSwitch(context);

    return withCustomer(context, companyHostName, async ({ customer, record }) => {
      refuseUnlessActive(customer);
      const token = await issueLastingToken(context, session, prefix);
      await db
        .insertInto('switches')
        .values({
          tokenHash: hashToken(token),
          sessionId: session.id,
          customerId: customer.companyId,
        })
        .execute();
      record({});
      return { token };
    });
  }),

  handle(switching.standing, async (_, context) => {
    const company = await readCompany(context);
    return {
      company: { ...company, companyName: company.name },
      plan: summaryOf(await readStanding(context)),
      permissions: [...context.actor.permissions],
      enableFaceVerify: settingsOf(company).enableFaceVerify,
    };
  }),

  handle(switching.leave, (_, context) => endSwitch(context).then(() => ({}))),
];
