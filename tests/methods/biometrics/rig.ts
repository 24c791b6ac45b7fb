import { biometrics } from '#contract/methods/biometrics';
import { clientFor } from '#tests/rigs/command.ts';
import { password, verification } from '#tests/rigs/service.ts';
import { deviceDataFor } from './samples.ts';

/** A console with an operator signed in, which does what main does around a capture. */
export async function atStation(rig, company, { userName = 'owner', ...options } = {}) {
  const station = await company.newStation(options);
  const operator = clientFor(rig.url, (await company.signIn(userName)).accessToken, station.sign);

  const start = ({ uniqueUserId }, part = 'face') =>
    operator(biometrics.startEnrolment, { uniqueUserId, part, verification });
  const sign = async ({ flowId }, language = 'en') => {
    const { version, text } = await operator(biometrics.consentDocument, { language });
    return operator(biometrics.signConsent, {
      flowId,
      language,
      version,
      text,
      signature: 'Zoë Okafor',
    });
  };
  const submit = (challenge, who, changes) =>
    operator(biometrics.process, {
      authenticationId: challenge.parts[0] === 'face' ? 2 : 4,
      processType: challenge.processType,
      challengeId: challenge.challengeId,
      deviceData: { ...deviceDataFor(challenge, who), ...changes },
    });
  const challenge = ({ flowId }) => operator(biometrics.challengeEnrolment, { flowId });
  const capture = async (enrolment, who, changes) =>
    submit(await challenge(enrolment), who, changes);
  const answer = (asked, who, changes) =>
    station.call(biometrics.answerPrompt, {
      challengeId: asked.challengeId,
      deviceData: { ...deviceDataFor(asked, who), ...changes },
    });
  const show = async (request, who, changes) =>
    answer(await station.call(biometrics.challengePrompt, request), who, changes);

  return {
    ...station,
    ...{ operator, start, challenge, submit, capture, answer, show },
    signRequest: station.sign,
    sign,
    async enrol(person, part, who) {
      const enrolment = await start(person, part);
      if (!enrolment.hasConsent) await sign(enrolment);
      await capture(enrolment, who);
      await capture(enrolment, who);
    },
    async check({ uniqueUserId }, kind, who, changes) {
      const { promptId } = await operator(biometrics.checkAtDesk, { uniqueUserId, kind });
      return show({ promptId }, who, changes);
    },
  };
}

export async function newDesk(rig) {
  const company = await rig.newCompany();
  const nurse = await company.addPerson({ secrets: { password } });
  const { uniqueUserId } = nurse;
  const status = () => company.call(biometrics.status, { uniqueUserId });
  const enrolledParts = async () =>
    (await status()).rows.filter(({ enrolled }) => enrolled).map(({ part }) => part);
  const desk = await atStation(rig, company);
  return { ...company, nurse, uniqueUserId, desk, status, enrolledParts };
}
