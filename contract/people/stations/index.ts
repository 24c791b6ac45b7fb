import { id, line, operations, paging, rowsOf, z } from '#contract/platform/core';

export const platform = z.enum(['windows', 'mac', 'linux', 'other']);

export const stationSchema = z.object({
  stationId: z.string(),
  name: z.string(),
  platform,
  /** Of the station's public key, for comparing with what the console there shows. */
  fingerprint: z.string(),
  status: z.enum(['pending', 'approved', 'blocked']),
  registeredBy: z.string(),
  registeredAt: z.string(),
});

export type Station = z.infer<typeof stationSchema>;

export const stations = operations('stations', {
  register: {
    route: 'POST /api/RegisterStation',
    summary: 'Record the station whose key signed this request, unless it is known already',
    access: { audience: 'person' },
    audit: 'stationRegistered',
    bridge: 'mainOnly',
    input: z.strictObject({ name: line(100).min(1), platform: platform.default('other') }),
    output: stationSchema,
  },
  list: {
    route: 'POST /api/GetStations',
    summary: 'The consoles that people have signed in at, newest first',
    access: { audience: 'member', permission: 'stations.view' },
    input: z.strictObject(paging),
    output: rowsOf(stationSchema),
  },
  setStatus: {
    route: 'POST /api/UpdateStationStatus',
    summary: 'Approve a station for badge sign-in, or block it',
    access: { audience: 'member', permission: 'stations.approve' },
    audit: 'stationChanged',
    input: z.strictObject({ stationId: id, status: z.enum(['approved', 'blocked']) }),
    output: stationSchema,
  },
});
