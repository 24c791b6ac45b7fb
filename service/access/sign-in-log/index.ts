import { signInLog } from '#contract/access/sign-in-log';
import { refusal } from '#contract/platform/core';
import { findApplication } from '#service/access/applications';
import { matchingRecords, newestOf } from '#service/people/audit';
import { handle, type Handler } from '#service/platform/core';
import { pageOfSignIns, presentSignIn } from './sign-ins.ts';

export { signInLogExports } from './export.ts';

export const signInLogHandlers: Handler[] = [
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
