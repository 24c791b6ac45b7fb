import { linkPaths, type LinkKind } from '#contract/methods/mailed-links';
import { refusal } from '#contract/platform/core';
import { masked } from '#service/methods/sent-codes';
import { sendMessage } from '#service/people/messaging';
import {
  findUser,
  isOneOf,
  subjectOf,
  whyOut,
  type SelectionHook,
  type UserRow,
} from '#service/people/users';
import {
  anonymous,
  days,
  hashToken,
  hours,
  minutes,
  newToken,
  refuseIfShutOut,
  type AuditEntry,
  type Caller,
  type ScheduledTask,
  type OpenCall,
  type ReadContext,
  type WriteContext,
} from '#service/platform/core';

/** A link that has been used is deleted. */
interface LinkRow {
  codeHash: string;
  userId: string;
  kind: LinkKind;
  /** Where it went. It stops working if that is no longer the person's address. */
  address: string;
  expiresAt: number;
}

declare module '#service/platform/core' {
  interface CompanyTables {
    links: LinkRow;
  }
}

const lasts = { days: 7, hours: 24, minutes: 30 };

const lifetimes: Record<LinkKind, number> = {
  invitation: days(lasts.days),
  verifyEmail: hours(lasts.hours),
  resetPassword: minutes(lasts.minutes),
  resetPin: minutes(lasts.minutes),
};

const renewableFor = days(30);

export const invitationDays = lasts.days;

/** Stores a link for the person's address, and returns it. */
export async function createLink(
  context: WriteContext,
  user: UserRow,
  kind: LinkKind,
): Promise<{ link: string; expiresAt: number }> {
  const code = newToken('');
  const [address, expiresAt] = [user.email ?? '', context.now + lifetimes[kind]];
  await context.db
    .insertInto('links')
    .values({ codeHash: hashToken(code), userId: user.id, kind, address, expiresAt })
    .execute();
  return { link: `${context.address.url}${linkPaths[kind]}/${code}`, expiresAt };
}

/** An earlier link of the same kind still works: anyone can ask for one, and must not spoil another. */
export async function sendLink(
  context: WriteContext,
  user: UserRow,
  kind: LinkKind,
  detail: AuditEntry['detail'] = {},
): Promise<void> {
  const { link, expiresAt } = await createLink(context, user, kind);
  const values = { link, userName: user.userName, ...lasts };
  await sendMessage(context, {
    user,
    channel: 'email',
    template: kind,
    values,
    usefulUntil: expiresAt,
  });
  context.audit({
    event: 'linkSent',
    subject: subjectOf(user),
    detail: { link: kind, to: masked(user.email ?? ''), ...detail },
  });
}

export async function holderOfLink({ runtime, request }: OpenCall, code: string): Promise<Caller> {
  const link = await runtime.installation
    .selectFrom('links')
    .select('companyId')
    .where('codeHash', '=', hashToken(code))
    .executeTakeFirstOrThrow(() => refusal('linkExpired'));
  const caller = { companyId: link.companyId, actor: anonymous, request };
  await refuseIfShutOut(runtime.read(caller));
  return caller;
}

export async function findLink(
  context: ReadContext,
  code: string,
): Promise<{ kind: LinkKind; user: UserRow; hasExpired: boolean }> {
  const { db, now } = context;
  const link = await db
    .selectFrom('links')
    .selectAll()
    .where('codeHash', '=', hashToken(code))
    .executeTakeFirstOrThrow(() => refusal('linkExpired'));
  const user = await findUser(context, link.userId);
  context.concerns(subjectOf(user));
  const isOver = link.expiresAt + (link.kind === 'invitation' ? renewableFor : 0) <= now;
  const isShutOut = whyOut(user, now) !== null;
  if (isOver || isShutOut || link.address !== user.email) throw refusal('linkExpired');
  return { kind: link.kind, user, hasExpired: link.expiresAt <= now };
}

export async function userOfLiveLink(
  context: ReadContext,
  code: string,
  kind: LinkKind,
): Promise<UserRow> {
  const link = await findLink(context, code);
  if (link.kind !== kind || link.hasExpired) throw refusal('linkExpired');
  return link.user;
}

/** Uses the link up, and with it the others of its kind. */
export async function takeLink(
  context: WriteContext,
  code: string,
  kind: LinkKind,
): Promise<UserRow> {
  const user = await userOfLiveLink(context, code, kind);
  await dropLinks(context, user.id, [kind]);
  return user;
}

export async function dropLinks(
  { db }: WriteContext,
  userId: string,
  kinds: LinkKind[],
): Promise<void> {
  await db.deleteFrom('links').where('userId', '=', userId).where('kind', 'in', kinds).execute();
}

export const dropLinksOf: SelectionHook = (context, users) =>
  context.db.deleteFrom('links').where(isOneOf(context, users)).execute();

export const dropOldLinks: ScheduledTask = async ({ db, now }) => {
  await db
    .deleteFrom('links')
    .where('expiresAt', '<', now - renewableFor)
    .execute();
};
