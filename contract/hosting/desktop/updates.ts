import { nothing, z, type Failure } from '#contract/platform/core';
import type { DesktopDeclaration } from './declaration.ts';

/** What whoever administers this computer has set. Each is absent unless they have. */
export interface ManagedSettings {
  /** The console connects to this server, and nobody at it can choose another. */
  serverAddress?: string;
  allowEmbeddedService?: boolean;
  /** Either value takes the switch away from the console. */
  allowUpdates?: boolean;
  updateFeed?: string;
  /** Full paths. */
  allowedPrograms?: string[];
  /** Those of the service's commands that reach beyond the console, by name. */
  allowedCommands?: string[];
}

export interface Management {
  source: 'registry' | 'preferences' | 'file';
  /** The key or the file. */
  place: string;
  settings: ManagedSettings;
  /** Misspelt, or meant for a later release. */
  unknownNames: string[];
  /** Why it allows nothing. */
  fault?: string;
}

/** `npm` stands for a checkout too. */
export type Installer = 'nsis' | 'msi' | 'mac' | 'deb' | 'folder' | 'npm';

export interface About {
  version: string;
  installer: Installer;
  system: string;
  runtime: string;
  /** Holds NOTICE. */
  noticesFolder: string;
  /** Null where nothing is managed. */
  management: Management | null;
}

export type UpdateProgress =
  | { name: 'waiting' | 'checking' | 'current' }
  | { name: 'downloading'; version: string; percent: number }
  | { name: 'ready'; version: string }
  | { name: 'failed'; failure: Failure };

export interface UpdateStatus {
  progress:
    | UpdateProgress
    | { name: 'off' }
    | { name: 'unavailable'; reason: 'npm' | 'folder' | 'msi' | 'demo' | 'noFeed' };
  isManaged: boolean;
  feed: string | null;
  checkedAt: string | null;
}

/** A console that cannot start needs help most, and an update may be what mends it. */
const alsoOnFailure = { stages: ['signedIn', 'failed'], input: nothing } as const;

export const updateDeclarations = {
  about: { stages: ['signedIn'], input: nothing, output: z.custom<About>() },
  updateStatus: { ...alsoOnFailure, output: z.custom<UpdateStatus>() },
  /** Returns at once. The download follows by itself. */
  checkForUpdate: { ...alsoOnFailure, output: z.void() },
  installUpdate: { ...alsoOnFailure, output: z.void() },
  switchUpdates: {
    stages: ['signedIn'],
    permission: 'settings.edit',
    input: z.strictObject({ isOn: z.boolean() }),
    output: z.void(),
  },
  /** Gives the path, or null if the person cancels. */
  saveSupportBundle: { ...alsoOnFailure, output: z.string().nullable() },
} as const satisfies Record<string, DesktopDeclaration>;
