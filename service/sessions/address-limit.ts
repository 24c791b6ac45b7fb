import { refusal } from '../../contract/core/index.ts';
import { minutes, type Chore, type ReadContext, type WriteContext } from '../core/index.ts';

declare module '../core/database/tables.ts' {
  interface CompanyTables {
    addressFailures: { address: string; failures: number; since: number };
  }
}

/** A lock protects one account. This stops one guess at each of many. A ward shares an address. */
export const addressLimit = { failures: 100, minutes: 15 };

const span = minutes(addressLimit.minutes);

/** One subscriber has a whole /64 of IPv6, and could otherwise guess from each address in it. */
export function networkOf(address: string): string {
  const plain = address.replace(/^::ffff:(?=\d+\.)/i, '');
  const canonical = URL.parse(`http://[${plain}]`)?.hostname.slice(1, -1);
  if (!canonical) return plain;
  const [head = [], tail = []] = canonical
    .split('::')
    .map((part) => part.split(':').filter(Boolean));
  const zeros = Array<string>(8 - head.length - tail.length).fill('0');
  return `${[...head, ...zeros, ...tail].slice(0, 4).join(':')}::/64`;
}

function failuresFrom({ db, now }: ReadContext, address: string) {
  return db
    .selectFrom('addressFailures')
    .select(['failures', 'since'])
    .where('address', '=', networkOf(address))
    .where('since', '>', now - span)
    .executeTakeFirst();
}

export async function refuseIfAddressSpent(context: ReadContext, address: string): Promise<void> {
  const counted = await failuresFrom(context, address);
  if (counted && counted.failures >= addressLimit.failures) {
    const left = Math.ceil((counted.since + span - context.now) / minutes(1));
    throw refusal('tooManyGuesses', { minutes: left });
  }
}

export async function countFailureFrom(context: WriteContext, address: string): Promise<void> {
  const { failures = 0, since = context.now } = (await failuresFrom(context, address)) ?? {};
  const network = networkOf(address);
  await context.db.deleteFrom('addressFailures').where('address', '=', network).execute();
  await context.db
    .insertInto('addressFailures')
    .values({ address: network, failures: failures + 1, since })
    .execute();
}

export const dropOldFailures: Chore = async ({ db, now }) => {
  await db
    .deleteFrom('addressFailures')
    .where('since', '<', now - span)
    .execute();
};

export async function forgetFailuresFromAnywhere({ db }: WriteContext): Promise<void> {
  await db.deleteFrom('addressFailures').execute();
}
