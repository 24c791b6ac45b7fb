// A company that can send messages, and one nurse in it who has a password, an address and a number.
import { randomInt, randomUUID } from 'node:crypto';
import { afterAll, beforeAll } from 'vitest';
import { mailedLinks } from '#contract/methods/mailed-links';
import { phones } from '#contract/methods/phones';
import { sessions } from '#contract/sign-in/sessions';
import { lightClientFor } from './command.ts';
import { startMail } from './mail.ts';
import { password, useService, verification } from './service.ts';

export const publicUrl = 'https://id.harbour.example';
export const codeIn = ({ link }) => link.split(/[/#]/).at(-1);

export function useWards(serverOptions) {
  const rig = useService({ publicUrl, openCallsPerMinute: 100_000, ...serverOptions });
  beforeAll(async () => void (rig.mail = await startMail()));
  afterAll(() => rig.mail.close());
  rig.newWard = (fields) => newWard(rig, fields);
  return rig;
}

async function newWard(rig, fields) {
  const company = await rig.newCompany();
  const owner = await company.session();
  await rig.mail.connect(owner);
  const email = `${randomUUID()}@harbour.example`;
  const mobile = `+1312${randomInt(2_000_000, 9_999_999)}`;
  const nurse = await company.addPerson({ email, mobile, secrets: { password }, ...fields });
  const { uniqueUserId, userName } = nurse;
  const startEnrolment = () => company.call(phones.startEnrolment, { uniqueUserId, verification });

  return {
    ...company,
    owner,
    nurse,
    uniqueUserId,
    startEnrolment,
    /** What an input needs to name the nurse without a credential. */
    who: { companyHostName: company.companyHostName, userName },
    nurseSession: () => company.session(userName),
    /** Renews its token before each call, for a test that moves the clock. */
    async lastingSession(name = userName) {
      let tokens = await company.tokensOf(name);
      return async (operation, input) => {
        tokens = await rig.anyone(sessions.refresh, { refreshToken: tokens.refreshToken });
        return lightClientFor(rig.url, tokens.accessToken)(operation, input);
      };
    },
    sessionAfter: ({ accessToken }) => lightClientFor(rig.url, accessToken),
    answer: ({ flowId }, factor, answer) => rig.anyone(sessions.answer, { flowId, factor, answer }),
    prompt: ({ flowId }, factor) => rig.anyone(sessions.prompt, { flowId, factor }),
    nextMail: (pattern) => rig.mail.next(email, pattern),
    nextText: (pattern) => rig.mail.next(mobile, pattern),

    async proveEmail() {
      await company.call(mailedLinks.sendVerification, { uniqueUserId, verification });
      const code = codeIn(await rig.mail.next(email, /verifyemail/));
      await rig.anyone(mailedLinks.verifyEmail, { code });
    },

    async proveMobile() {
      const { codeId } = await startEnrolment();
      await rig.anyone(phones.sendCode, { codeId, mobile });
      await rig.anyone(phones.validateCode, { codeId, otp: (await rig.mail.next(mobile)).code });
    },
  };
}
