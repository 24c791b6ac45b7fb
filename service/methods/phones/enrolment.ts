import {
  enrolmentMinutes,
  type EnrolmentState,
  type PhoneEnrolment,
} from '#contract/methods/phones';
import { userStatus } from '#contract/people/users';
import { refusal, type AuditEvent, type Refusal } from '#contract/platform/core';
import { heldFactors } from '#contract/sign-in/factors';
import { hasProvider } from '#service/people/messaging';
import {
  findUser,
  fullName,
  isOneOf,
  subjectOf,
  type SelectionHook,
  type UserRow,
} from '#service/people/users';
import { readCompany } from '#service/platform/companies';
import {
  anonymous,
  hashToken,
  minutes,
  plainCode,
  readableCode,
  type OpenCall,
  type Reaction,
  type ReadContext,
  type WriteContext,
} from '#service/platform/core';
import { forgetWeakProofs } from '#service/sign-in/flow';
import { actorFor } from '#service/sign-in/sessions';
import { isFaceDemandedOf, isFacePending } from './face-check.ts';
import { addPhone, mostPhones, phoneDetail, phonesOf } from './phone.ts';
import { appLinkFor, newSeed, stepOfCode } from './totp.ts';

/** A person has one at a time. The last is kept, for their verification status. */
export interface EnrolmentRow {
  userId: string;
  codeHash: string;
  state: Exclude<EnrolmentState, 'facePending' | 'expired'>;
  needsFace: number;
  sealedSeed: string;
  /** The number that a code was last sent to, and how. */
  mobile: string | null;
  channel: 'sms' | 'call' | null;
  expiresAt: number;
  /** The session that began it, if one did. */
  sessionId: string | null;
}

declare module '#service/platform/core' {
  interface CompanyTables {
    phoneEnrolments: EnrolmentRow;
  }
}

export const hashOfCode = (codeId: string): string => hashToken(plainCode(codeId));

export function stateOfEnrolment({ state, expiresAt }: EnrolmentRow, now: number): EnrolmentState {
  return state === 'done' || state === 'failed' || expiresAt > now ? state : 'expired';
}

export function enrolmentOf(
  { db }: ReadContext,
  user: Pick<UserRow, 'id'>,
): Promise<EnrolmentRow | undefined> {
  return db
    .selectFrom('phoneEnrolments')
    .selectAll()
    .where('userId', '=', user.id)
    .executeTakeFirst();
}

export async function updateEnrolment(
  { db }: WriteContext,
  user: UserRow,
  change: Partial<EnrolmentRow>,
): Promise<void> {
  await db.updateTable('phoneEnrolments').set(change).where('userId', '=', user.id).execute();
}

/** With the page that it registered and that has not yet answered. */
export const dropEnrolment: SelectionHook = async (context, users) => {
  const [{ db }, isTheirs] = [context, isOneOf(context, users)];
  await db.deleteFrom('phoneEnrolments').where(isTheirs).execute();
  await db.deleteFrom('phones').where(isTheirs).where('enrolledAt', 'is', null).execute();
};

/** Whoever is being put out of an account may have kept the code of an enrolment. */
export const endEnrolment: Reaction = async (context, record, alike = [record]) => {
  // An invitation begins one together with its password.
  const ended =
    record === alike[0] ? alike.filter(({ detail }) => detail?.link !== 'invitation') : [];
  if (ended.length > 0)
    await dropEnrolment(
      context,
      ended.flatMap(({ subject }) => subject ?? []),
    );
};

/** Once someone holds a factor, what was begun or proven with their password alone no longer counts. */
export const afterHeldFactorSet: Reaction = async (context, { subject, detail }) => {
  if (!subject || !heldFactors.some((name) => name === detail?.factor)) return;
  const enrolment = await enrolmentOf(context, subject);
  const isItsEnd = enrolment?.state === 'done';
  if (enrolment && !isItsEnd) await dropEnrolment(context, [subject]);
  const enrolledIn = context.actor.sessionId ?? (isItsEnd ? enrolment.sessionId : null);
  await forgetWeakProofs(context, subject.id, enrolledIn);
};

/** The code is after the `#`, which a browser sends to no server. */
export const pageLinkFor = ({ address }: ReadContext, codeId: string): string =>
  `${address.url}/phone#${codeId}`;

export async function presentEnrolment(
  context: ReadContext,
  user: UserRow,
  enrolment: EnrolmentRow,
  codeId: string,
): Promise<PhoneEnrolment> {
  const { sealedSeed, codeHash, expiresAt } = enrolment;
  const company = await readCompany(context);
  const appKey = context.keyring.open(sealedSeed, codeHash);
  const canPhoneReach = context.address.isReachable;
  return {
    codeId,
    expiresIn: Math.floor((expiresAt - context.now) / 1000),
    fullName: fullName(user),
    companyHostName: company.hostName,
    pageLink: pageLinkFor(context, codeId),
    canPhoneReach,
    appLink: appLinkFor(appKey, { issuer: company.name, label: user.userName }),
    appKey,
    mobile: user.mobile,
    canText: await hasProvider(context, 'sms'),
    canCall: await hasProvider(context, 'call'),
    canMail: canPhoneReach && user.email !== null && (await hasProvider(context, 'email')),
    isFacePending: await isFacePending(context, enrolment),
  };
}

export async function startPhoneEnrolment(
  context: WriteContext,
  user: UserRow,
): Promise<PhoneEnrolment> {
  if (user.status !== userStatus.active) throw refusal('userInactive', { name: fullName(user) });
  if ((await phonesOf(context, user)).length >= mostPhones)
    throw refusal('tooManyDevices', { limit: mostPhones });
  await dropEnrolment(context, [user]);
  const codeId = readableCode();
  const codeHash = hashOfCode(codeId);
  const enrolment: EnrolmentRow = {
    userId: user.id,
    codeHash,
    state: 'waiting',
    needsFace: Number(await isFaceDemandedOf(context, user)),
    sealedSeed: context.keyring.seal(newSeed(), codeHash),
    mobile: null,
    channel: null,
    sessionId: context.actor.sessionId ?? null,
    expiresAt: context.now + minutes(enrolmentMinutes),
  };
  await context.db.insertInto('phoneEnrolments').values(enrolment).execute();
  return presentEnrolment(context, user, enrolment, codeId);
}

/** Enrols the app, if this is its code. Says whether it was. */
export async function confirmApp(
  context: WriteContext,
  user: UserRow,
  { sealedSeed, codeHash }: EnrolmentRow,
  code: string,
): Promise<boolean> {
  const seed = context.keyring.open(sealedSeed, codeHash);
  const lastStep = stepOfCode(seed, code, context.now);
  if (lastStep === null) return false;

  const app = { kind: 'app', platform: 'other', lastStep, enrolledAt: context.now } as const;
  const id = await addPhone(context, user, seed, app);
  await updateEnrolment(context, user, { state: 'done', sealedSeed: '' });
  const detail = phoneDetail({ id, kind: 'app' });
  context.audit({ event: 'factorSet', subject: subjectOf(user), detail });
  return true;
}

export function enrolmentWithCode({ runtime }: OpenCall, codeId: string) {
  return runtime.installation
    .selectFrom('phoneEnrolments')
    .selectAll()
    .where('codeHash', '=', hashOfCode(codeId))
    .executeTakeFirst();
}

type Step<Value> = (
  context: WriteContext,
  user: UserRow,
  enrolment: EnrolmentRow,
) => Promise<Value | Refusal>;

/** A write by whoever holds the code of an enrolment that no phone has taken yet. */
export async function withEnrolmentCode<Value>(
  call: OpenCall,
  codeId: string,
  event: AuditEvent,
  work: Step<Value>,
): Promise<Value> {
  const found = await enrolmentWithCode(call, codeId);
  if (!found) throw refusal('enrolmentExpired', {}, 'codeId');
  const stranger = { companyId: found.companyId, actor: anonymous, request: call.request };
  const reading = call.runtime.read(stranger);
  const user = await findUser(reading, found.userId);
  const actor = { ...(await actorFor(reading, user)), permissions: [] };

  return call.runtime.write({ ...stranger, actor }, event, async (context) => {
    context.concerns(subjectOf(user));
    const enrolment = await enrolmentOf(context, user);
    const state =
      enrolment?.codeHash === found.codeHash && stateOfEnrolment(enrolment, context.now);
    // Returned, and so not logged: a page that is reloaded is nobody's attempt.
    if (!enrolment || (state !== 'waiting' && state !== 'scanned'))
      return refusal('enrolmentExpired', {}, 'codeId');
    return work(context, await findUser(context, user.id), enrolment);
  });
}

/** The same, for the steps that must wait until any face that is demanded has been seen. */
export function withinEnrolment<Value>(
  call: OpenCall,
  codeId: string,
  event: AuditEvent,
  work: Step<Value>,
): Promise<Value> {
  return withEnrolmentCode(call, codeId, event, async (context, user, enrolment) => {
    if (await isFacePending(context, enrolment)) throw refusal('faceNotVerified');
    return work(context, user, enrolment);
  });
}
