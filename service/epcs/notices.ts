import { userStatus } from '#contract/people/users';
import { isRefusal } from '#contract/platform/core';
import { sendMessage } from '#service/people/messaging';
import type { UserRow } from '#service/people/users';
import type { WriteContext } from '#service/platform/core';

/** By mail, since a prescriber may never open Lanyard. What happened stands whether or not it can be sent. */
export async function tell(context: WriteContext, user: UserRow, notice: string): Promise<void> {
  if (user.status !== userStatus.active) return;
  await sendMessage(context, {
    user,
    channel: 'email',
    template: 'epcsNotice',
    values: { notice },
  }).catch((error: unknown) => {
    if (!isRefusal(error)) throw error;
  });
}
