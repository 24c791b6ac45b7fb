import { randomUUID } from 'node:crypto';
import { invalidFields, message, refusal, type ParsedInputOf } from '#contract/platform/core';
import { scim, usualMapping } from '#contract/sync/scim';
import { findApplication, type ApplicationRow } from '#service/access/applications';
import { reachOf } from '#service/platform/companies';
import {
  changesBetween,
  handle,
  handleInSteps,
  pageOf,
  type Handler,
  type ReadContext,
  type WriteContext,
} from '#service/platform/core';
import { shortExportable } from '#service/platform/exports';
import { demandFeature } from '#service/platform/plans';
import {
  findProvisioner,
  mappingOf,
  presentProvisioning,
  readProvisioner,
  startingOver,
  tokenOwner,
  type Provisioner,
} from './provisioner.ts';
import { Remote } from './remote.ts';

async function findSubject(context: ReadContext, applicationId: string): Promise<ApplicationRow> {
  const application = await findApplication(context, applicationId);
  context.concerns(application);
  return application;
}

/** A stored token goes only to the address that it was given for. */
async function tokenFor(
  context: ReadContext,
  input: ParsedInputOf<typeof scim.test>,
): Promise<string> {
  if (input.token) return input.token;
  const stored = await readProvisioner(context, input.applicationId);
  if (stored?.url !== input.url) throw invalidFields({ token: message('scim', 'tokenNeeded') });
  return context.keyring.open(stored.sealedToken, tokenOwner(input.applicationId));
}

async function startOver(context: WriteContext, id: string, change?: Partial<Provisioner>) {
  const update = context.db.updateTable('provisioners').where('applicationId', '=', id);
  await update.set({ ...change, ...startingOver(context) }).execute();
}

const audited = (settings?: Pick<Provisioner, 'url' | 'isEnabled' | 'sendsGroups'>) => ({
  address: settings?.url ?? null,
  provisioning: !!settings?.isEnabled,
  sendsGroups: !!settings?.sendsGroups,
});

const applicationsByName = ({ db }: ReadContext): Promise<ApplicationRow[]> =>
  db.selectFrom('applications').selectAll().orderBy('nameKey').execute();

export const provisioningExport = shortExportable(
  scim.applications,
  'provisioning',
  async (context) =>
    Promise.all(
      (await applicationsByName(context)).map((row) => presentProvisioning(context, row)),
    ),
  {
    Application: (one) => one.name,
    State: (one) => one.state,
    Address: (one) => one.url,
    People: (one) => one.people,
    Groups: (one) => one.groups,
    'Last run': (one) => one.lastRunAt,
    Problem: (one) => one.problem,
  },
);

export const provisioningHandlers: Handler[] = [
  handle(scim.applications, async (paging, context) => {
    const { rows, total } = pageOf(await applicationsByName(context), paging);
    return { total, rows: await Promise.all(rows.map((row) => presentProvisioning(context, row))) };
  }),

  handle(scim.provisioning, async ({ applicationId }, context) =>
    presentProvisioning(context, await findApplication(context, applicationId)),
  ),

  handle(scim.save, async (input, context) => {
    const { db, keyring } = context;
    const { applicationId, url } = input;
    const subject = await findSubject(context, applicationId);
    const before = await readProvisioner(context, applicationId);
    const settings = {
      url,
      sealedToken: keyring.seal(await tokenFor(context, input), tokenOwner(applicationId)),
      isEnabled: Number(input.isEnabled),
      sendsGroups: Number(input.sendsGroups),
    };
    if (before) await startOver(context, applicationId, settings);
    else {
      await demandFeature(context, 'directories');
      const fresh = { applicationId, mapping: JSON.stringify(usualMapping), seenSequence: 0 };
      await db
        .insertInto('provisioners')
        .values({ ...fresh, ...settings, ...startingOver(context) })
        .execute();
    }
    // One service's ids mean nothing at another, so accounts are looked up afresh, leavers' too.
    if (before && before.url !== url) {
      const links = db.updateTable('provisioned').where('applicationId', '=', applicationId);
      await links.set({ remoteId: null }).execute();
      await db
        .deleteFrom('provisioned')
        .where((row) => row.and({ applicationId, kind: 'group' }))
        .execute();
    }
    const changes = changesBetween(audited(before), audited(settings));
    context.audit({ subject, changes, detail: input.token ? { token: 'new' } : {} });
    return presentProvisioning(context, subject);
  }),

  handleInSteps(scim.test, async (input, context) => {
    const subject = await findSubject(context, input.applicationId);
    const [token, reach] = [await tokenFor(context, input), await reachOf(context)];
    await new Remote({ url: input.url, token, reach }).findNamed('Users', randomUUID());
    return ({ audit }) => {
      audit({ subject, detail: { address: input.url } });
      return Promise.resolve({});
    };
  }),

  handle(scim.remove, async ({ applicationId }, context) => {
    const subject = await findSubject(context, applicationId);
    const { url } = await findProvisioner(context, applicationId);
    await context.db
      .deleteFrom('provisioners')
      .where('applicationId', '=', applicationId)
      .execute();
    context.audit({ subject, detail: { address: url } });
  }),

  handle(scim.mapping, async ({ applicationId }, context) =>
    mappingOf(await findProvisioner(context, applicationId)),
  ),

  handle(scim.saveMapping, async ({ applicationId, mapping }, context) => {
    const subject = await findSubject(context, applicationId);
    const before = mappingOf(await findProvisioner(context, applicationId));
    await startOver(context, applicationId, { mapping: JSON.stringify(mapping) });
    context.audit({ subject, changes: changesBetween(before, mapping) });
    return mapping;
  }),

  handle(scim.start, async ({ applicationId }, context) => {
    const subject = await findSubject(context, applicationId);
    if (!(await findProvisioner(context, applicationId)).isEnabled)
      throw refusal('provisioningOff');
    const links = context.db.updateTable('provisioned').where('applicationId', '=', applicationId);
    await links.set({ isStale: 1 }).execute();
    await startOver(context, applicationId);
    context.audit({ subject });
    return presentProvisioning(context, subject);
  }),
];
