// What an enrolled phone page asks for, each time signed by the key that stays on the phone.
import { createPublicKey, verify } from 'node:crypto';
import { phones, pushSchema, signedByPhone } from '#contract/methods/phones';
import { refusal, type ParsedInputOf, type Refusal } from '#contract/platform/core';
import { withoutSpaces } from '#contract/sign-in/factors';
import { findUser, recordCallerProof, subjectOf, type UserRow } from '#service/people/users';
import {
  anonymous,
  handleOpen,
  minutes,
  refuseIfShutOut,
  type Caller,
  type Handler,
  type OpenCall,
  type ReadContext,
  type WriteContext,
} from '#service/platform/core';
import { storeAlert } from '#service/sign-in/alerts';
import {
  dropSignInFlows,
  promptsOf,
  secretOf,
  setPromptState,
  type PromptRow,
} from '#service/sign-in/factors';
import { actorFor } from '#service/sign-in/sessions';
import { updateEnrolment } from './enrolment.ts';
import { phoneDetail, updatePhone, type PhoneRow } from './phone.ts';
import { pushFactors } from './push.ts';

const clockSlack = minutes(5);

/** Time for whoever is polling to notice an approval that came in the last second. */
const approvalLasts = minutes(1);

export async function signingPhone(
  { runtime, request }: OpenCall,
  { phoneId, signature }: { phoneId: string; signature: string },
  text: string,
): Promise<{ phone: PhoneRow; caller: Caller }> {
  const phone = await runtime.installation
    .selectFrom('phones')
    .selectAll()
    .where('id', '=', phoneId)
    .executeTakeFirst();
  if (phone?.kind !== 'page') throw refusal('phoneRemoved');
  const caller = { companyId: phone.companyId, actor: anonymous, request };
  const der = Buffer.from(runtime.read(caller).keyring.open(phone.sealedKey, phone.id), 'base64');
  const key = createPublicKey({ key: der, format: 'der', type: 'spki' });
  if (
    !verify(
      'sha256',
      Buffer.from(text),
      { key, dsaEncoding: 'ieee-p1363' },
      Buffer.from(signature, 'base64'),
    )
  )
    throw refusal('phoneSignatureInvalid');
  await refuseIfShutOut(runtime.read(caller));
  return { phone, caller };
}

export function refuseIfClockWrong({ now }: ReadContext, time: number): void {
  if (Math.abs(time - now) > clockSlack) throw refusal('phoneClockWrong');
}

/** A phone acts in its person's name, with none of their permissions. */
export async function asPhonesPerson(
  { runtime }: OpenCall,
  { phone, caller }: { phone: PhoneRow; caller: Caller },
): Promise<Caller> {
  const context = runtime.read(caller);
  const actor = await actorFor(context, await findUser(context, phone.userId));
  return { ...caller, actor: { ...actor, permissions: [] } };
}

/** A page that has not yet confirmed its enrolment sees that push, and no other. */
function pushesFor(context: ReadContext, phone: PhoneRow) {
  const waiting = promptsOf(context, phone.userId)
    .where('factor', 'in', pushFactors)
    .where('state', '=', 'waiting')
    .where('expiresAt', '>', context.now);
  return phone.enrolledAt === null
    ? waiting.where('occasionKey', '=', phone.id)
    : waiting.where('purpose', '!=', 'enrolment');
}

async function approve(
  context: WriteContext,
  user: UserRow,
  phone: PhoneRow,
  push: PromptRow,
): Promise<void> {
  const { now } = context;
  await setPromptState(context, push, { state: 'approved', expiresAt: now + approvalLasts });
  await updatePhone(context, phone, { lastUsedAt: now, enrolledAt: phone.enrolledAt ?? now });
  if (push.purpose === 'callerCheck') await recordCallerProof(context, user, push.occasionKey);
  if (push.purpose !== 'enrolment') return;
  await updateEnrolment(context, user, { state: 'done' });
  context.audit({ event: 'factorSet', subject: subjectOf(user), detail: phoneDetail(phone) });
}

async function deny(
  context: WriteContext,
  user: UserRow,
  phone: PhoneRow,
  push: PromptRow,
): Promise<void> {
  await setPromptState(context, push, { state: 'denied' });
  if (push.purpose !== 'enrolment') return;
  await updateEnrolment(context, user, { state: 'failed' });
  await context.db.deleteFrom('phones').where('id', '=', phone.id).execute();
}

async function settlePush(
  context: WriteContext,
  phone: PhoneRow,
  { pushId, answer, number = '' }: ParsedInputOf<typeof phones.answerPush>,
): Promise<Record<string, never> | Refusal> {
  const user = await findUser(context, phone.userId);
  const isKept = await context.db
    .selectFrom('phones')
    .select('id')
    .where('id', '=', phone.id)
    .executeTakeFirst();
  const push = await pushesFor(context, phone).where('idHash', '=', pushId).executeTakeFirst();
  if (!isKept || !push) return refusal('promptExpired');
  const { factor, purpose, askedBy, address } = push;
  const record = { subject: subjectOf(user), detail: { factor, purpose, phoneId: phone.id } };

  const isNumberWrong =
    (secretOf(context, push) ?? withoutSpaces(number)) !== withoutSpaces(number);
  if (answer === 'approve' && !isNumberWrong) {
    context.audit(record);
    await approve(context, user, phone, push);
    return {};
  }
  // There is no second try at a number, or it could be guessed.
  await deny(context, user, phone, push);
  if (answer === 'fraud') {
    await dropSignInFlows(context, [user]);
    await storeAlert(context, { kind: 'fraud', user, askedBy, address });
    context.audit({ ...record, event: 'fraudReported', detail: { ...record.detail, address } });
  } else context.audit({ ...record, failure: answer === 'deny' ? 'promptDenied' : 'wrongNumber' });
  return answer === 'approve' ? refusal('wrongNumber') : {};
}

export const phonePageHandlers: Handler[] = [
  handleOpen(phones.waitingPushes, async (input, call) => {
    const { phone, caller } = await signingPhone(
      call,
      input,
      signedByPhone.look(input.phoneId, input.time),
    );
    const context = call.runtime.read(caller);
    refuseIfClockWrong(context, input.time);
    const rows = (await pushesFor(context, phone).execute()).map((push) => ({
      ...push,
      pushId: push.idHash,
      purpose: pushSchema.shape.purpose.parse(push.purpose),
      needsNumber: push.sealedSecret !== null,
      expiresIn: Math.floor((push.expiresAt - context.now) / 1000),
    }));
    if (phone.enrolledAt === null && rows.length === 0) throw refusal('phoneRemoved');
    return { rows };
  }),

  handleOpen(phones.answerPush, async (input, call) => {
    const signed = await signingPhone(call, input, signedByPhone.answer(input));
    return call.runtime.write(
      await asPhonesPerson(call, signed),
      'pushAnswered',
      (context) => settlePush(context, signed.phone, input),
      { people: [signed.phone.userId] },
    );
  }),
];
