import type { Failure } from '../core/index.ts';

export type ToEmbeddedService =
  | {
      kind: 'start';
      databaseFile: string;
      databaseUrl: string | undefined;
      port: number;
      launchSecret: string;
    }
  | { kind: 'dataKey'; key: Uint8Array }
  | { kind: 'stop' };

export type FromEmbeddedService =
  /** Only the service can tell whether data exists, and only main can reach the keychain. */
  | { kind: 'needsDataKey'; dataExists: boolean }
  | { kind: 'listening'; port: number }
  | { kind: 'failed'; failure: Failure };
