import { applications, type Application } from '#contract/access/applications';
import { routeOf } from '#contract/platform/core';
import { refuseIfUsed } from '#service/people/groups';
import {
  handle,
  handleOpen,
  isoTime,
  pageOf,
  type Handler,
  type ReadContext,
} from '#service/platform/core';
import type { SignInRules } from '#service/sign-in/decision';
import { findApplication, subjectOfApplication, type ApplicationRow } from './application.ts';
import { pageOfAssignments, setAssignments } from './assignments.ts';
import { categoryHandlers } from './categories.ts';
import { applicationPresenter, listApplications } from './list.ts';
import { addApplication, changeApplication, resetSecret } from './save.ts';
import { verifyAuth, type SigningCheck } from './verify-auth.ts';

async function present(context: ReadContext, row: ApplicationRow): Promise<Application> {
  return (await applicationPresenter(context))(row);
}

export function applicationHandlers(rules: SignInRules, signing: SigningCheck): Handler[] {
  return [
    handle(applications.list, async (filter, context) =>
      pageOf(await listApplications(context, filter), filter),
    ),

    handle(applications.get, async ({ applicationId }, context) =>
      present(context, await findApplication(context, applicationId)),
    ),

    handle(applications.icon, async ({ applicationId }, context) => {
      await findApplication(context, applicationId);
      const icons = context.db.selectFrom('applicationIcons').select('icon');
      const found = await icons.where('applicationId', '=', applicationId).executeTakeFirst();
      return found ?? { icon: null };
    }),

    handle(applications.add, async (input, context) => {
      const { row, secret } = await addApplication(context, input);
      const credential = { applicationKey: row.applicationKey, applicationSecret: secret };
      return { ...(await present(context, row)), ...credential };
    }),

    ...[applications.edit, applications.setStatus].map((operation) =>
      handle(operation, async (input, context) =>
        present(context, await changeApplication(context, input)),
      ),
    ),

    handle(applications.delete, async ({ applicationId }, context) => {
      const subject = subjectOfApplication(await findApplication(context, applicationId));
      await refuseIfUsed(context, subject);
      await context.db.deleteFrom('applications').where('id', '=', applicationId).execute();
      context.audit({ subject });
    }),

    handle(applications.credential, async ({ applicationId }, context) => {
      const row = await findApplication(context, applicationId);
      const { url, isReachable } = context.address;
      return {
        ...row,
        secretSetAt: isoTime(row.secretSetAt),
        url: url + routeOf(applications.verify).path,
        isReachable,
      };
    }),

    handle(applications.resetSecret, async ({ applicationId }, context) => {
      const row = await findApplication(context, applicationId);
      const applicationSecret = await resetSecret(context, row);
      return { applicationKey: row.applicationKey, applicationSecret };
    }),

    handle(applications.assignments, (input, context) => pageOfAssignments(context, input)),

    handle(applications.assign, (input, context) => setAssignments(context, input, true)),

    handle(applications.unassign, (input, context) => setAssignments(context, input, false)),

    handleOpen(applications.verify, (input, call) => verifyAuth(rules, signing, input, call)),

    ...categoryHandlers,
  ];
}
