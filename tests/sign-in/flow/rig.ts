import { policies } from '#contract/access/policies';
import { phones } from '#contract/methods/phones';
import { recovery } from '#contract/methods/recovery';
import { sessions } from '#contract/sign-in/sessions';
import { enrolApp } from '#tests/rigs/phone.ts';
import { password, verification } from '#tests/rigs/service.ts';

export const offered = ({ challenges }) => challenges.map(({ factor }) => factor);
export const times = (count, attempt) => Array.from({ length: count }, (_, at) => attempt(at));

/** A ward, with short ways to give its nurse a factor and to demand one. */
export async function wardIn(rig, fields) {
  const ward = await rig.newWard(fields);
  const { call, uniqueUserId } = ward;
  return {
    ...ward,
    begin: (secret) => ward.signInElsewhere(ward.nurse.userName, secret),
    beginFrom: (address, secret = password, userName = ward.nurse.userName) =>
      rig.from(address)(sessions.signIn, { ...ward.who, userName, password: secret }),
    giveApp: async (id = uniqueUserId) =>
      enrolApp(rig, await call(phones.startEnrolment, { uniqueUserId: id, verification })),
    temporaryCode: async () =>
      (await ward.owner(recovery.issueTemporaryCode, { uniqueUserId, verification })).code,
    network: async (range) =>
      (await call(policies.saveNetwork, { name: range, ranges: [range] })).networkId,
    rule: (fields) =>
      call(policies.saveRule, {
        ...{ name: `Rule ${fields.action}`, exceptUserIds: [ward.ownerId] },
        ...fields,
      }),
    async demand(second, fields, first = ['password']) {
      const workflow = { name: `${first} then ${second}`, first, second };
      const { workflowId } = await call(policies.saveWorkflow, workflow);
      return this.rule({ action: 'demand', workflowId, ...fields });
    },
  };
}
