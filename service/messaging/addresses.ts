import { invalidFields, isRefusal, message, refusal } from '../../contract/core/index.ts';
import type { Channel } from '../../contract/messaging/index.ts';
import { email } from '../../contract/users/index.ts';
import { readSettings } from '../companies/index.ts';
import type { ReadContext } from '../core/index.ts';
import { fullName, storedPhone, type UserRow } from '../users/index.ts';

export function addressOf(user: UserRow, channel: Channel): string {
  const address = channel === 'email' ? user.email : user.mobile;
  if (address) return address;
  throw refusal(channel === 'email' ? 'noMailAddress' : 'noMobileNumber', { name: fullName(user) });
}

export async function phoneIn(context: ReadContext, typed: string, field: string): Promise<string> {
  const { region } = await readSettings(context);
  try {
    return storedPhone(typed, region);
  } catch (error) {
    throw isRefusal(error) ? invalidFields({ [field]: message('fields', 'mobile') }) : error;
  }
}

/** One address or number, in the form that a provider takes. */
export async function typedAddress(
  context: ReadContext,
  channel: Channel,
  typed: string,
): Promise<string> {
  if (channel !== 'email') return phoneIn(context, typed, 'to');
  if (!email.safeParse(typed).success) throw invalidFields({ to: message('fields', 'email') });
  return typed.trim();
}
