import { isRefusal, message } from '#contract/platform/core';
import type { EntryResult } from '#service/people/imports';
import {
  caselessKey,
  findManagedUser,
  fullName,
  subjectOf,
  userNamed,
  type UserRow,
} from '#service/people/users';
import { asTimeAllows, type ReadContext, type WriteContext } from '#service/platform/core';
import type { NewToken } from './check-token.ts';
import type { Entry } from './files/index.ts';
import { digestOf, insertTokens, newTokenRow, onRecord, setMake } from './stock.ts';
import { updateToken, type TokenRow } from './token.ts';

function isSameToken(context: ReadContext, stored: TokenRow, token: NewToken): boolean {
  const settings = ['type', 'algorithm', 'digits', 'period', 'publicId'] as const;
  return (
    stored.secretDigest === digestOf(context, token) &&
    settings.every((setting) => stored[setting] === token[setting])
  );
}

/** Whom a file may set a token aside for. If it may not, the token still goes into stock. */
async function intendedHolder(
  context: ReadContext,
  name: string,
): Promise<{ user?: UserRow; note: string }> {
  const withAddress = context.db
    .selectFrom('users')
    .selectAll()
    .where('emailKey', '=', caselessKey(name));
  const named = (await userNamed(context, name)) ?? (await withAddress.executeTakeFirst());
  if (!named) return { note: message('tokens', 'holderUnknown') };
  try {
    const user = await findManagedUser(context, named.id);
    if (context.actor.permissions.includes('tokens.assign'))
      return { user, note: message('tokens', 'reserved', { name: fullName(user) }) };
  } catch (error) {
    if (!isRefusal(error)) throw error;
  }
  return { note: message('tokens', 'holderNotAllowed', { name: fullName(named) }) };
}

/** Adds the tokens that are new. One that is in stock keeps its secret, its counter and its holder. */
export async function importEntries(
  context: WriteContext,
  entries: Entry[],
  { fileName, isRehearsal }: { fileName: string; isRehearsal: boolean },
): Promise<EntryResult<Entry>[]> {
  const known = await onRecord(
    context,
    entries.flatMap(({ token }) => token?.serial ?? []),
  );
  const added: TokenRow[] = [];
  const reserve = async (row: TokenRow, user: UserRow): Promise<void> => {
    await insertTokens(context, added.splice(0), fileName);
    await updateToken(context, row, { state: 'assigned', userId: user.id });
    const detail = { serial: row.serial, file: fileName };
    context.audit({ event: 'tokenReserved', subject: subjectOf(user), detail });
  };

  const plan = async (entry: Entry): Promise<Omit<EntryResult<Entry>, 'entry'>> => {
    if (!entry.token) return { outcome: 'refused', note: entry.problem };
    const earlier = known.get(caselessKey(entry.serial));
    const stored = earlier?.state === 'deleted' ? undefined : earlier;
    if (stored && !isSameToken(context, stored, entry.token))
      return { outcome: 'refused', note: message('tokens', 'differs') };

    const row = stored ?? newTokenRow(context, entry.token, earlier);
    if (!stored) added.push(row);
    // Once a token has been in someone's hands, the file's word on whose it is has gone stale.
    const isUntouched = row.state === 'available' && row.lastUsedAt === null;
    const { user, note = '' } =
      entry.holder && isUntouched ? await intendedHolder(context, entry.holder) : {};
    if (user && !isRehearsal) await reserve(row, user);
    const gainsModel = stored && !stored.model && entry.token.model;
    const { manufacturer, model } = entry.token;
    if (gainsModel && !isRehearsal)
      await setMake(context, [row], { manufacturer: manufacturer ?? row.manufacturer, model });
    return { outcome: !stored ? 'created' : user || gainsModel ? 'updated' : 'unchanged', note };
  };

  const results: EntryResult<Entry>[] = [];
  for (const entry of asTimeAllows(entries)) results.push({ entry, ...(await plan(entry)) });
  if (!isRehearsal) await insertTokens(context, added, fileName);
  return results;
}
