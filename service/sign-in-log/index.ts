import { refusal } from '../../contract/core/index.ts';
import { signInLog } from '../../contract/sign-in-log/index.ts';
import { findApplication } from '../applications/index.ts';
import { matchingRecords, newestOf } from '../audit/index.ts';
import { handle, type Handler } from '../core/index.ts';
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
