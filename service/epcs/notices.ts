import { isRefusal } from '../../contract/core/index.ts';
import { userStatus } from '../../contract/users/index.ts';
import type { WriteContext } from '../core/index.ts';
import { sendMessage } from '../messaging/index.ts';
import type { UserRow } from '../users/index.ts';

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
