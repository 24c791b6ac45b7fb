import { factors } from '#contract/sign-in/factors';
import { pin, verification } from '#tests/rigs/service.ts';

export const whoMayCall = {
  'needs no credential': 'factors.promptState',
  '1 2 3 4 5 6 7 8 9 10': 'factors.mine',
  '1 2 3 4 5 6 8 10': 'factors.list',
  '1 2 4 5 8 10': `factors.startEnrolment factors.finishEnrolment factors.remove
    factors.resetPassword`,
};

export async function furnish({ call }, { uniqueUserId }) {
  const enrolment = { uniqueUserId, factors: ['pin'], verification };
  const { flowId } = await call(factors.startEnrolment, enrolment);
  return {
    ids: { flowId },
    values: { factors: ['pin'], factor: 'pin', answers: { pin } },
    inputs: { 'factors.resetPassword': { verification } },
  };
}
