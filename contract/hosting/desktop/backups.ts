import { backupFileName } from '#contract/hosting/backups';
import { nothing, z, type ErrorName } from '#contract/platform/core';
import type { DesktopDeclaration } from './declaration.ts';
import type { ConsoleState } from './state.ts';

/** Any other failure leaves data that still opens, and a passer-by must not replace that. */
const mendedByRestore: ErrorName[] = [
  'databaseDamaged',
  'databaseMissing',
  'databaseTooNew',
  'dataKeyMissing',
  'dataKeyWrong',
];

/** Whether this console may replace its data now. A server is restored with the command. */
export function mayRestore({
  stage,
  serverAddress,
  allowsEmbedded,
  isDemo,
}: ConsoleState): boolean {
  if (serverAddress || !allowsEmbedded) return false;
  if (stage.name === 'signedIn') return stage.operator.permissions.includes('installation.manage');
  if (stage.name === 'failed') return !isDemo && mendedByRestore.includes(stage.failure.error);
  return stage.name === 'firstRun';
}

/** Asks for a file, and gives its name. Main keeps the path, so the window can name no other. */
const choose = { input: nothing, output: z.string().nullable() };

/** One from the service's folder, or with no name the file that was chosen. */
const restore = {
  input: z.strictObject({
    fileName: backupFileName.optional(),
    password: z.string().min(1).max(1024),
  }),
  output: z.void(),
};

const inSettings = { stages: ['signedIn'], permission: 'installation.manage' } as const;
const atStart = { stages: ['firstRun', 'failed'] } as const;

export const backupDeclarations = {
  /** Gives the path, or null if the person cancels. */
  saveBackup: {
    ...inSettings,
    input: z.strictObject({ fileName: backupFileName }),
    output: z.string().nullable(),
  },
  chooseBackup: { ...inSettings, ...choose },
  restoreBackup: { ...inSettings, ...restore },
  chooseBackupAtStart: { ...atStart, ...choose },
  restoreBackupAtStart: { ...atStart, ...restore },
} as const satisfies Record<string, DesktopDeclaration>;
