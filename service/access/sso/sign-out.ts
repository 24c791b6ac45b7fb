// Signing a browser out, with every application that was opened from it.
import { signOns, type SignOnStep } from '#contract/access/sso';
import { refusal } from '#contract/platform/core';
import { findApplication } from '#service/access/applications';
import { findUser, fullName, subjectOf } from '#service/people/users';
import { readCompany } from '#service/platform/companies';
import {
  anonymous,
  handleOpen,
  type Caller,
  type Handler,
  type OpenCall,
  type WriteContext,
} from '#service/platform/core';
import { actorFor, browserSession, companyOfBrowser, endSession } from '#service/sign-in/sessions';
import { signOnRecords, type SignOnPurpose, type SignOnRow } from './sign-on.ts';

async function endAndLog(
  context: WriteContext,
  ids: (string | null | undefined)[],
  application?: string,
): Promise<void> {
  for (const id of ids) {
    const sessions = context.db.selectFrom('sessions').select('userId');
    const session = id && (await sessions.where('id', '=', id).executeTakeFirst());
    if (!session) continue;
    await endSession(context, id);
    const user = await findUser(context, session.userId);
    const actor = await actorFor(context, user);
    context.audit({ event: 'signOut', actor, subject: subjectOf(user), detail: { application } });
  }
}

/** Unless the application has proven whose session it is, any site could have sent the browser here. */
export async function signOutFor(
  context: WriteContext,
  signOn: SignOnRow,
  { url, hint }: Extract<SignOnPurpose, { kind: 'signOut' }>,
  isConfirmed: boolean,
): Promise<SignOnStep> {
  const session = await browserSession(context, { evenIdle: true });
  if (session && session.userId !== hint?.userId && !isConfirmed)
    return { state: 'confirmationNeeded' };

  const hinted = await context.db
    .selectFrom('sessions')
    .select(['id', 'parentId'])
    .where('id', '=', hint?.sessionId ?? '')
    .executeTakeFirst();
  const application = signOn.applicationId
    ? await findApplication(context, signOn.applicationId)
    : undefined;
  await endAndLog(context, [session?.id, hinted?.parentId, hinted?.id], application?.name);
  await signOnRecords.consume(context, signOn);
  return { state: 'done', url };
}

async function callerOfBrowser({ runtime, request }: OpenCall): Promise<Caller | undefined> {
  if (!request?.fromHostedPage) throw refusal('notAllowedNow');
  const companyId = await companyOfBrowser(runtime.installation, request);
  return companyId ? { companyId, actor: anonymous, request } : undefined;
}

// These two also serve a session that opens none of Lanyard's pages, and so is no credential.
export const browserHandlers: Handler[] = [
  handleOpen(signOns.whoIsHere, async (_, call) => {
    const caller = await callerOfBrowser(call);
    const context = caller && call.runtime.read(caller);
    const session = context && (await browserSession(context));
    return { fullName: session ? fullName(await findUser(context, session.userId)) : null };
  }),

  handleOpen(signOns.leave, async (_, call) => {
    const caller = await callerOfBrowser(call);
    if (!caller) return { companyHostName: null };
    return call.runtime.write(caller, 'signOut', async (context) => {
      await endAndLog(context, [(await browserSession(context, { evenIdle: true }))?.id]);
      return { companyHostName: (await readCompany(context)).hostName };
    });
  }),
];
