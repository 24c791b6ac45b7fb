import {
  verificationRequest,
  type VerificationRequest,
  type VerificationStep,
  type Verified,
} from '#contract/access/applications';
import { invalidFields, message, refusal } from '#contract/platform/core';
import { describeStation, signingKey } from '#service/people/stations';
import { presentPeople, userNamed } from '#service/people/users';
import {
  anonymous,
  lookupInAnyCompany,
  type Caller,
  type CallerRecogniser,
  type Commit,
  type OpenCall,
  type ReadContext,
  type WriteContext,
} from '#service/platform/core';
import type { SignInRules } from '#service/sign-in/decision';
import { lockOfFlow } from '#service/sign-in/factors';
import { answerAt, beginAt, promptAt, remainingAt, type EntryPoint } from '#service/sign-in/flow';
import { isSecretOf, settingsIn, type ApplicationRow } from './application.ts';
import { applicationEntryPoint, placed } from './entry-point.ts';

const longestUserAgent = 300;
const applicationCredential = verificationRequest
  .pick({ applicationKey: true, applicationSecret: true })
  .loose();

const applicationsWithKey = lookupInAnyCompany((db, key) =>
  db.selectFrom('applications').selectAll().where('applicationKey', '=', key),
);

/** Where EPCS plugs in. */
export interface SigningCheck {
  tighten(entryPoint: EntryPoint<Verified>): EntryPoint<Verified>;
  /** For an EMR that still knows a renamed prescriber by the user name that was witnessed. */
  presentNameOf(context: ReadContext, userName: string): Promise<string>;
  userNameOf(context: ReadContext, emrId: string): Promise<string>;
}

async function personNamed(
  context: ReadContext,
  signing: SigningCheck,
  application: ApplicationRow,
  { userName, emrId, purpose }: VerificationRequest,
): Promise<string | undefined> {
  if (!emrId)
    return userName && purpose === 'epcs' ? signing.presentNameOf(context, userName) : userName;
  const settings = settingsIn(application);
  const source = settings.kind === 'epic' && purpose === 'signIn' ? settings.emrIdIs : 'roster';
  if (source === 'roster') return signing.userNameOf(context, emrId);
  if (source === 'userName') return emrId;

  const holders = presentPeople(context).select('userName').where('employeeNumber', '=', emrId);
  const [holder, rival] = await holders.limit(2).execute();
  if (!holder || rival) throw refusal(holder ? 'emrIdShared' : 'userNotFound');
  return holder.userName;
}

/** Which step a call is follows from the fields that it gives. */
async function prepareStep(
  context: ReadContext,
  entryPoint: EntryPoint<Verified>,
  { userName, flowId, factor, answer }: VerificationRequest,
): Promise<Commit<VerificationStep>> {
  if (factor && answer) return answerAt(context, entryPoint, { userName, flowId, factor, answer });
  if (answer) throw invalidFields({ factor: message('fields', 'verifyFactor') });
  if (flowId) context.locksOnly(await lockOfFlow(context, flowId));
  if (factor) {
    if (!flowId) throw invalidFields({ answer: message('fields', 'verifyPrompt') });
    context.attempts(entryPoint.event ?? 'promptSent');
    return async (writing) => {
      const prompt = await promptAt(writing, entryPoint, { flowId, factor });
      return { state: 'promptSent', flowId, ...prompt };
    };
  }
  if (flowId) return (writing) => remainingAt(writing, entryPoint, flowId);
  if (!userName) throw invalidFields({ userName: message('fields', 'verifyWho') });
  const user = await userNamed(context, userName);
  context.locksOnly({ people: user ? [user.id] : [] });
  return (writing) => beginAt(writing, entryPoint, user?.id);
}

export async function verifyAuth(
  rules: SignInRules,
  signing: SigningCheck,
  input: VerificationRequest,
  { runtime, request }: OpenCall,
): Promise<VerificationStep> {
  const [application] = await applicationsWithKey(runtime, input.applicationKey, request?.lookups);
  // An unknown key belongs to no company, so no log can hold its refusal. Another kind's secret is
  // for its own protocol, and opens no way to try passwords here.
  if (application?.kind !== 'api' && application?.kind !== 'epic')
    throw refusal('applicationCredentialInvalid');

  const { companyId, id, name } = application;
  const event = input.purpose === 'epcs' ? 'epcsChecked' : 'signIn';
  const isGenuine = isSecretOf(application, input.applicationSecret);
  const actor = isGenuine ? { ...anonymous, kind: 'apiKey' as const, id, name } : anonymous;
  const caller: Caller = { companyId, actor, request };
  caller.station = await describeStation(runtime.read(caller), signingKey(request));

  if (!isGenuine) {
    // Nothing else that such a caller says is believed, so the record has its own address.
    const [failure, detail] = [
      'applicationCredentialInvalid' as const,
      { application: name, applicationId: id },
    ];
    await runtime.record(caller, { event, failure, detail });
    throw refusal(failure);
  }

  const place = { address: input.address, userAgent: input.userAgent.slice(0, longestUserAgent) };
  const ordinary = applicationEntryPoint(rules, application, place);
  const entryPoint = input.purpose === 'epcs' ? signing.tighten(ordinary) : ordinary;
  const rethrow = (error: unknown): never => {
    throw placed(error, entryPoint, input.factor);
  };
  return runtime.prepareAndWrite(caller, event, async (context) => {
    if (application.status !== 'active')
      rethrow(refusal('applicationInactive', { application: name }));
    const userName = await personNamed(context, signing, application, input).catch(rethrow);
    const commit = await prepareStep(context, entryPoint, { ...input, userName }).catch(rethrow);
    return (writing: WriteContext) => commit(writing).catch(rethrow);
  });
}

/** An application that has given its own secret. */
export const genuineApplications: CallerRecogniser = async (runtime, _, body) => {
  const given = applicationCredential.safeParse(body).data;
  if (!given) return undefined;
  const [application] = await applicationsWithKey(runtime, given.applicationKey);
  if (!application || !isSecretOf(application, given.applicationSecret)) return undefined;
  return { companyId: application.companyId, id: application.id, name: application.name };
};
