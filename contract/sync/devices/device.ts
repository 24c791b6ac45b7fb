import { rowOutcomes } from '#contract/people/imports';
import { stationSchema } from '#contract/people/stations';
import { clearable, id, line, z } from '#contract/platform/core';
import { storedFile } from '#contract/platform/jobs';

export const mostDevicesAtOnce = 50_000;
export const mostDeviceUsers = 200;

export const toViewDevices = { audience: 'member', permission: 'devices.view' } as const;
export const toCommandDevices = { audience: 'member', permission: 'devices.command' } as const;
export const toManageDevices = { audience: 'member', permission: 'devices.manage' } as const;

export const deviceKind = z.enum(['workstation', 'phone']);
export const devicePlatform = z.enum(['windows', 'mac', 'linux', 'ios', 'android', 'other']);

/** How Lanyard knows of a device. `listed` is by hand or from a file. */
export const deviceSource = z.enum(['station', 'enrolment', 'directory', 'intune', 'listed']);

export type DeviceKind = z.infer<typeof deviceKind>;
export type DevicePlatform = z.infer<typeof devicePlatform>;
export type DeviceSource = z.infer<typeof deviceSource>;

export const deviceUserSchema = z.object({
  uniqueUserId: z.string(),
  fullName: z.string(),
  userName: z.string(),
});

export type DeviceUser = z.infer<typeof deviceUserSchema>;

/** What a station answers to Status. */
export const stationFacts = z.object({
  version: line(40),
  system: line(100),
  uptimeSeconds: z.int().min(0),
  screen: z.enum(['signedOut', 'signedIn', 'locked']),
  readers: z.array(line(200)).max(20),
  allowedCommands: z.array(line(40)).max(20),
  /** Why its policy file allows nothing. */
  policyFault: line(300).optional(),
});

export type StationFacts = z.infer<typeof stationFacts>;

const text = z.string().nullable();

export const deviceSchema = z.object({
  deviceId: z.string(),
  kind: deviceKind,
  deviceName: z.string(),
  platform: devicePlatform,
  system: text,
  serial: text,
  location: text,
  isActive: z.boolean(),
  isAutoLogin: z.boolean(),
  workstationGroupId: text,
  workstationGroupName: text,
  sources: z.array(deviceSource),
  station: stationSchema.pick({ status: true, fingerprint: true }).nullable(),
  isDisabledInDirectory: z.boolean(),
  /** Intune's `complianceState`. */
  compliance: text,
  users: z.array(deviceUserSchema),
  /** Those who have a session at it now. */
  signedIn: z.array(deviceUserSchema),
  isOnline: z.boolean(),
  lastSeenAt: text,
  facts: stationFacts.extend({ reportedAt: z.string() }).nullable(),
  createdAt: z.string(),
});

export type Device = z.infer<typeof deviceSchema>;

export const oneDevice = z.strictObject({ deviceId: id });

/** What can be typed or imported. One that is left out stays as it is. */
export const deviceFields = z.strictObject({
  deviceName: line(100).min(1).optional(),
  platform: devicePlatform.optional(),
  system: clearable(line(100)),
  serial: clearable(line(100)),
  location: clearable(line(100)),
  workstationGroupId: id.nullish(),
  isAutoLogin: z.boolean().optional(),
});

export type DeviceFields = z.output<typeof deviceFields>;

/** Only an approved station of an active device is given commands and messages. */
export const isReachable = ({ isActive, station }: Device): boolean =>
  isActive && station?.status === 'approved';

export const deviceImportReport = z.object({
  counts: z.record(z.enum(rowOutcomes), z.int()),
  refusedFile: storedFile.optional(),
  examples: z.array(
    z.object({
      line: z.int(),
      outcome: z.enum(rowOutcomes),
      deviceName: z.string(),
      serial: text,
      note: z.string(),
    }),
  ),
});

export type DeviceImportReport = z.infer<typeof deviceImportReport>;
