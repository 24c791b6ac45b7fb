import { hardwareTokens } from '#contract/methods/hardware-tokens';
import { factors } from '#contract/sign-in/factors';
import { sessions } from '#contract/sign-in/sessions';
import { outcomes, password, verification } from '#tests/rigs/service.ts';
import { rfcKey } from './devices.ts';

export const fob = {
  serial: 'H-0042',
  type: 'hotp',
  secret: rfcKey,
  manufacturer: 'Example',
  model: 'H6',
};

export async function withToken(rig, details = fob) {
  const company = await rig.newCompany();
  const person = await company.addPerson({
    userName: 'zokafor',
    email: 'zoe@harbour.example',
    secrets: { password },
  });
  const { uniqueUserId } = person;
  const { tokenId } = await company.call(hardwareTokens.add, details);
  const factor = details.type === 'yubico' ? 'yubiKey' : 'hardwareToken';
  return {
    ...company,
    person,
    tokenId,
    activate: (code, more) =>
      company.call(hardwareTokens.activate, {
        uniqueUserId,
        serial: details.serial,
        code,
        verification,
        ...more,
      }),
    stock: async (filter) => (await company.call(hardwareTokens.list, filter)).rows,
    isEnrolled: async () =>
      (await company.call(factors.list, { uniqueUserId })).rows.find((row) => row.factor === factor)
        .enrolled,
    /** Gives the function that answers with a code, in a session of the person's. */
    async signedIn() {
      const session = await company.session('zokafor');
      return (answer) => session(sessions.confirmIdentity, { factor, answer });
    },
  };
}

/** The outcome of each answer, given one after another. */
export async function inTurn(answer, codes) {
  const results = [];
  for (const code of codes) results.push(...(await outcomes([answer(code)])));
  return results.join(' ');
}
