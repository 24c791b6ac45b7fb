import type { Channel } from '#contract/people/messaging';
import { email } from '#contract/people/users';
import { invalidFields, isRefusal, message, refusal } from '#contract/platform/core';
import { fullName, storedPhone, type UserRow } from '#service/people/users';
import { readSettings } from '#service/platform/companies';
import type { ReadContext } from '#service/platform/core';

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
