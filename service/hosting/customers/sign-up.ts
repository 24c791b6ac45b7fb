// A stranger gives only an address. Every name is chosen behind the link that proves it, so nobody
// can hold a name, or put words into the mail, without a mailbox.
import { signUp } from '#contract/hosting/customers';
import { refusal, signUpPath, type OutputOf } from '#contract/platform/core';
import { namesIn } from '#contract/sign-in/setup';
import { masked, proveAddress } from '#service/methods/sent-codes';
import { demandProvider, mailOutsider } from '#service/people/messaging';
import { caselessKey } from '#service/people/users';
import { readCompany } from '#service/platform/companies';
import {
  anonymous,
  countOf,
  days,
  handle,
  handleOpen,
  hashToken,
  hours,
  newToken,
  refuseIfShutOut,
  networkOf,
  type Caller,
  type ScheduledTask,
  type Handler,
  type OpenCall,
  type ReadContext,
  type WriteContext,
} from '#service/platform/core';
import { hashSecret, refuseIfWeakPassword } from '#service/sign-in/factors';
import { newCompanyId, setFirstPassword } from '#service/sign-in/setup';
import { foundCustomer } from './create.ts';
import { updateCompany } from './customer.ts';

interface SignUpRow {
  codeHash: string;
  email: string;
  emailKey: string;
  network: string;
  askedAt: number;
  usedAt: number | null;
}

declare module '#service/platform/core' {
  interface CompanyTables {
    /** In the installation's own company. */
    signUps: SignUpRow;
  }
}

const linkHours = 24;
const mostEachHour = { network: 10, address: 3, installation: 500 };

/** Or one mailbox could hold any number of names, and start one trial after another. */
const daysBetweenCompanies = 30;

/** What follows a plus sign reaches the same mailbox. */
const mailboxOf = (email: string): string => caselessKey(email).replace(/\+[^@]*/, '');

async function strangerAtSignUp({ runtime, request }: OpenCall): Promise<Caller> {
  const { companyId } = await runtime.installation
    .selectFrom('companies')
    .select('companyId')
    .where((row) => row.and({ runsInstallation: 1, allowsSignUp: 1 }))
    .executeTakeFirstOrThrow(() => refusal('signUpClosed'));
  const caller = { companyId, actor: anonymous, request };
  await refuseIfShutOut(runtime.read(caller));
  return caller;
}

function findSignUp({ db, now }: ReadContext, code: string): Promise<SignUpRow> {
  return db
    .selectFrom('signUps')
    .selectAll()
    .where('codeHash', '=', hashToken(code))
    .where('askedAt', '>', now - hours(linkHours))
    .where('usedAt', 'is', null)
    .executeTakeFirstOrThrow(() => refusal('linkExpired'));
}

async function refuseIfUsedLately(
  { db, now }: ReadContext,
  { emailKey }: SignUpRow,
): Promise<void> {
  const since = now - days(daysBetweenCompanies);
  const used = db
    .selectFrom('signUps')
    .where('emailKey', '=', emailKey)
    .where('usedAt', '>', since);
  if ((await countOf(used)) > 0) throw refusal('signUpUsedLately', { days: daysBetweenCompanies });
}

async function sendSignUpLink(context: WriteContext, email: string): Promise<void> {
  const { db, now, request, address } = context;
  const [network, emailKey] = [networkOf(request?.sourceIp ?? ''), mailboxOf(email)];
  const lately = db.selectFrom('signUps').where('askedAt', '>', now - hours(1));
  if (
    (await countOf(lately.where('network', '=', network))) >= mostEachHour.network ||
    (await countOf(lately)) >= mostEachHour.installation
  )
    throw refusal('signUpLimit');
  // The answer stays the same, or it would tell a stranger who else has asked.
  const isFlooded =
    (await countOf(lately.where('emailKey', '=', emailKey))) >= mostEachHour.address;

  const code = newToken('');
  await db
    .insertInto('signUps')
    .values({ codeHash: hashToken(code), email, emailKey, network, askedAt: now })
    .execute();
  const detail = { to: masked(email) };
  if (isFlooded) return context.audit({ failure: 'tooManyMessages', detail });
  const values = { link: `${address.url}${signUpPath}/${code}`, hours: linkHours };
  const usefulUntil = now + hours(linkHours);
  await mailOutsider(context, { to: email, kind: 'signUp', values, usefulUntil });
  context.audit({ detail });
}

async function settingsIn(context: ReadContext): Promise<OutputOf<typeof signUp.settings>> {
  const { url, isReachable } = context.address;
  const isOpen = (await readCompany(context)).allowsSignUp === 1;
  return { isOpen, url: url + signUpPath, isReachable };
}

export const dropOldSignUps: ScheduledTask = async ({ db, now }) => {
  await db
    .deleteFrom('signUps')
    .where('askedAt', '<', now - hours(linkHours))
    .where((row) => row('usedAt', 'is', null).or('usedAt', '<', now - days(daysBetweenCompanies)))
    .execute();
};

export const signUpHandlers: Handler[] = [
  handle(signUp.settings, (_, context) => settingsIn(context)),

  handle(signUp.saveSettings, async ({ isOpen }, context) => {
    const { isOpen: before } = await settingsIn(context);
    if (isOpen) await demandProvider(context, 'email');
    await updateCompany(context, { allowsSignUp: isOpen ? 1 : null });
    if (isOpen !== before) context.audit({ changes: { signUp: { before, after: isOpen } } });
    return settingsIn(context);
  }),

  // A refusal is not logged, or whoever had met the limit could go on to fill the log.
  handleOpen(signUp.ask, async ({ email }, call) => {
    const caller = await strangerAtSignUp(call);
    await call.runtime.transact(caller, 'signUpRequested', (context) =>
      sendSignUpLink(context, email),
    );
  }),

  handleOpen(signUp.inspect, async ({ code }, call) => {
    const context = call.runtime.read(await strangerAtSignUp(call));
    const asked = await findSignUp(context, code);
    await refuseIfUsedLately(context, asked);
    return asked;
  }),

  handleOpen(
    signUp.finish,
    async ({ code, password, companyName, hostName, timeZone, ...fields }, call) => {
      const stranger = await strangerAtSignUp(call);
      const { email } = await findSignUp(call.runtime.read(stranger), code);
      await refuseIfWeakPassword(password, namesIn({ companyName, ...fields }));
      const passwordHash = await hashSecret(password);
      const caller = { ...stranger, actor: { ...anonymous, name: `Sign-up by ${email}` } };

      return call.runtime.write(caller, 'customerCreated', async (context) => {
        const asked = await findSignUp(context, code);
        await refuseIfUsedLately(context, asked);
        await context.db
          .updateTable('signUps')
          .set({ usedAt: context.now })
          .where('codeHash', '=', asked.codeHash)
          .execute();
        return foundCustomer(
          context,
          { ...caller, companyId: newCompanyId() },
          [
            { companyName, hostName, timeZone, kind: 'customer' },
            { ...fields, email },
          ],
          async (inside, owner) => {
            await setFirstPassword(inside, owner, passwordHash);
            await proveAddress(inside, owner, 'email');
            return { companyName, hostName };
          },
        );
      });
    },
  ),
];
