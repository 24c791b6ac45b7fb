import { roleIds } from '#contract/people/roles';
import { userStatus } from '#contract/people/users';
import { isRefusal, message, type Details } from '#contract/platform/core';
import { sendMessage } from '#service/people/messaging';
import type { WriteContext } from '#service/platform/core';

export type PlanNotice = Parameters<typeof message<'planNotices'>>[1];

/** By mail, to the owners. The bell and the banner say the same to those whom no mail can reach. */
export async function tellPayers(
  context: WriteContext,
  notice: PlanNotice,
  details: Details,
): Promise<void> {
  const owners = await context.db
    .selectFrom('users')
    .selectAll()
    .where('roleId', '=', roleIds.owner)
    .where('status', '=', userStatus.active)
    .execute();
  const values = { notice: message('planNotices', notice, details) };
  for (const user of owners)
    await sendMessage(context, { user, channel: 'email', template: 'planNotice', values }).catch(
      (error: unknown) => {
        if (!isRefusal(error)) throw error;
      },
    );
}
