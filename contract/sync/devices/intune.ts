import { operations, z } from '#contract/platform/core';
import { jobSchema } from '#contract/platform/jobs';
import { entraConnection } from '#contract/sync/directories';
import { toManageDevices, toViewDevices } from './device.ts';

export const intuneEveryHours = 6;

const intuneConnection = entraConnection.omit({ type: true });

export type IntuneConnection = z.output<typeof intuneConnection>;

const intuneCounts = z.record(z.enum(['created', 'updated', 'unchanged', 'gone']), z.int());

export type IntuneCounts = z.infer<typeof intuneCounts>;

const lastSync = z.object({
  endedAt: z.string(),
  state: z.enum(['done', 'failed', 'cancelled']),
  counts: intuneCounts.nullable(),
  problem: z.string().nullable(),
});

export type IntuneSync = z.infer<typeof lastSync>;

const intuneDetails = z.object({
  connection: z
    .object({
      tenantId: z.string(),
      clientId: z.string(),
      signInUrl: z.string(),
      apiUrl: z.string(),
    })
    .nullable(),
  devices: z.int(),
  isSyncing: z.boolean(),
  lastSync: lastSync.nullable(),
});

export type IntuneDetails = z.infer<typeof intuneDetails>;

export const intune = operations('intune', {
  details: {
    route: 'GET /api/GetIntuneDeviceSyncDetails',
    summary: 'The connection to Intune, and how its last sync went',
    access: toViewDevices,
    output: intuneDetails,
  },
  save: {
    route: 'POST /api/SaveIntuneAuthorizeDetails',
    summary: 'Try a connection to Intune, and keep it if it works. No `secret` keeps the last',
    access: toManageDevices,
    audit: 'intuneSaved',
    input: intuneConnection.extend({ secret: z.string().max(1000).optional() }),
  },
  remove: {
    route: 'POST /api/DeleteIntuneAuthorizeDetails',
    summary: 'Disconnect Intune. Its devices stay, as if listed by hand',
    access: toManageDevices,
    audit: 'intuneRemoved',
  },
  sync: {
    route: 'POST /api/SyncDevicesForIntune',
    summary: "Read Intune's managed devices now. The job reports `counts`",
    access: toManageDevices,
    audit: 'intuneSyncStarted',
    output: jobSchema,
  },
});
