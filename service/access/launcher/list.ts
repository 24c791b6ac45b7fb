import { credentialOriginOf, isInLauncher, type LauncherEntry } from '#contract/access/launcher';
import { isAssigned, listCategories } from '#service/access/applications';
import { delegatorsOf, idsDelegatedTo } from '#service/access/delegations';
import { fullName, type UserRow } from '#service/people/users';
import type { ReadContext } from '#service/platform/core';
import { callersOwn, companyTarget, ownTarget, type Target } from './target.ts';
import { credentialState } from './vault.ts';

export async function listEntries(context: ReadContext, user: UserRow): Promise<LauncherEntry[]> {
  const categories = await listCategories(context);
  const entryOf = async (target: Target, holder: UserRow): Promise<LauncherEntry> => {
    const { id, name, settings, row } = target;
    const origin = credentialOriginOf(settings);
    const category = categories.find(({ categoryId }) => categoryId === row?.categoryId);
    return {
      applicationId: id,
      name,
      kind: settings.kind,
      description: row?.description ?? null,
      categoryName: category?.categoryName ?? null,
      iconDigest: row?.iconDigest ?? null,
      isOwn: !row,
      actingFor: holder === user ? null : { uniqueUserId: holder.id, fullName: fullName(holder) },
      url: 'url' in settings ? settings.url : null,
      credential: origin
        ? await credentialState(context, { userId: holder.id, targetId: id, origin })
        : null,
    };
  };

  const entries: LauncherEntry[] = [];
  const delegated = await idsDelegatedTo(context, user);
  const active = context.db.selectFrom('applications').selectAll().where('status', '=', 'active');
  for (const row of await active.execute()) {
    const target = companyTarget(row);
    if (!isInLauncher(target.settings)) continue;
    const holders = [
      ...((await isAssigned(context, row, user)) ? [user] : []),
      ...(delegated.has(row.id) ? await delegatorsOf(context, user, row) : []),
    ];
    for (const holder of holders) entries.push(await entryOf(target, holder));
  }
  for (const own of await callersOwn(context).execute())
    entries.push(await entryOf(ownTarget(own), user));
  return entries.sort((a, b) => a.name.localeCompare(b.name, 'en', { numeric: true }));
}
