import type { Failure } from '#contract/platform/core';

export type ToEmbeddedService =
  | {
      kind: 'start';
      databaseFile: string;
      databaseUrl: string | undefined;
      port: number;
      launchSecret: string;
    }
  /** In place of `start`: the process restores a backup, and serves nothing. */
  | {
      kind: 'restore';
      databaseFile: string;
      databaseUrl: string | undefined;
      file: string;
      password: string;
      overwrites: boolean;
      /** Who the audit log is to name. */
      by: string;
    }
  /** The answer to `needsDatabase`: the service that used it has stopped. */
  | { kind: 'databaseFree' }
  /** The answer to `needsDataKey` during a restore, where a missing key need not be the end. */
  | { kind: 'noDataKey'; failure: Failure }
  | { kind: 'dataKey'; key: Uint8Array }
  | { kind: 'stop' };

export type FromEmbeddedService =
  /** Only the service can tell whether data exists, and only main can reach the keychain. */
  | { kind: 'needsDataKey'; dataExists: boolean }
  | { kind: 'needsDatabase' }
  | { kind: 'restored' }
  | { kind: 'listening'; port: number }
  | { kind: 'failed'; failure: Failure };
