import { signInLog } from '#contract/access/sign-in-log';
import { refusal } from '#contract/platform/core';
import { findApplication } from '#service/access/applications';
import type { Feature } from '#service/feature';
import { matchingRecords, newestOf } from '#service/people/audit';
import { handle, type Handler } from '#service/platform/core';
import { signInLogExports } from './export.ts';
import { pageOfSignIns, presentSignIn } from './sign-ins.ts';

const signInLogHandlers: Handler[] = [
  handle(signInLog.list, (filter, context) => pageOfSignIns(context, filter)),

  handle(signInLog.ofApplication, async ({ applicationId }, context) => {
    await findApplication(context, applicationId);
    return pageOfSignIns(context, { applicationId, pageSize: 10 });
  }),

  handle(signInLog.get, async ({ sequence }, context) => {
    const [record] = await newestOf(
      matchingRecords(context, {}).where('sequence', '=', sequence),
      1,
    );
    if (record?.event !== 'signIn') throw refusal('recordNotFound');
    return presentSignIn(record);
  }),
];

export const signInLogFeature: Feature = {
  start: () => ({ handlers: signInLogHandlers, exports: signInLogExports }),
};
