// What a person keeps for themselves: their own web applications, and their stored credentials.
import { randomUUID } from 'node:crypto';
import { credentialOriginOf, launcher } from '#contract/access/launcher';
import { refusal } from '#contract/platform/core';
import { isAssigned } from '#service/access/applications';
import { caselessKey, signedInUser, subjectOf } from '#service/people/users';
import { handle, locksOwn, upsert, type Handler, type ReadContext } from '#service/platform/core';
import type { Factors } from '#service/sign-in/factors';
import { callersOwn, detailOf, findTarget, ownTarget, presentOwn, type OwnRow } from './target.ts';
import { credentialState, forgetCredential, storeCredential } from './vault.ts';

const mostOwn = 200;

function findOwn(context: ReadContext, id: string): Promise<OwnRow> {
  const query = callersOwn(context).where('id', '=', id);
  return query.executeTakeFirstOrThrow(() => refusal('applicationNotFound'));
}

export const ownHandlers = (factors: Factors): Handler[] => [
  handle(
    launcher.saveCredential,
    async ({ applicationId, origin: shown, ...given }, context) => {
      const user = await signedInUser(context);
      const target = await findTarget(context, applicationId);
      const origin = credentialOriginOf(target.settings);
      const named = detailOf(target);
      if (target.row && !(await isAssigned(context, target.row, user)))
        throw refusal('launchNotAssigned', named);
      if (!origin) throw refusal('applicationOfOtherKind', named);
      if (origin !== shown) throw refusal('vaultOriginChanged', { ...named, origin });
      await storeCredential(context, factors, target, origin, given);
      context.audit({ subject: subjectOf(user), detail: { ...named, origin } });
    },
    locksOwn,
  ),

  handle(
    launcher.forgetCredential,
    async ({ applicationId }, context) => {
      const detail = detailOf(await findTarget(context, applicationId));
      await forgetCredential(context, applicationId);
      context.audit({ subject: subjectOf(await signedInUser(context)), detail });
    },
    locksOwn,
  ),

  handle(launcher.getOwn, async ({ applicationId }, context) =>
    presentOwn(await findOwn(context, applicationId)),
  ),

  handle(launcher.saveOwn, async ({ applicationId, name, settings, credential }, context) => {
    const user = await signedInUser(context);
    const id = applicationId ? (await findOwn(context, applicationId)).id : randomUUID();
    const others = await callersOwn(context).where('id', '!=', id).execute();
    const rival = others.find((other) => caselessKey(other.name) === caselessKey(name));
    if (rival) throw refusal('vaultNameTaken', { name: rival.name }, 'name');
    if (others.length >= mostOwn) throw refusal('vaultLimit', { maximum: mostOwn });

    const row = { id, userId: user.id, name, settings: JSON.stringify(settings) };
    await upsert(context.db, 'ownApplications', ['id'], row);
    const { origin } = new URL(settings.url);
    const record = { subject: subjectOf(user), detail: { ...detailOf(row), origin } };
    context.audit(record);
    if (credential) {
      await storeCredential(context, factors, ownTarget(row), origin, credential);
      context.audit({ ...record, event: 'credentialStored' });
    } else if (
      (await credentialState(context, { userId: user.id, targetId: id, origin })) === 'moved'
    )
      await forgetCredential(context, id);
    return presentOwn(row);
  }),

  handle(launcher.deleteOwn, async ({ applicationId }, context) => {
    const detail = detailOf(await findOwn(context, applicationId));
    await forgetCredential(context, applicationId);
    await context.db.deleteFrom('ownApplications').where('id', '=', applicationId).execute();
    context.audit({ subject: subjectOf(await signedInUser(context)), detail });
  }),
];
