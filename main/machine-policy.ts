import { readFileSync, statSync } from 'node:fs';
import { z } from '../contract/core/index.ts';

/** What whoever administers this computer lets Lanyard do on it. Nothing is allowed by default. */
const policySchema = z.object({
  /** Full paths. */
  allowedPrograms: z.array(z.string()).default([]),
  /** Those of the service's commands that reach beyond the console, by name. */
  allowedCommands: z.array(z.string()).default([]),
});

export type MachinePolicy = z.output<typeof policySchema>;

const usualFiles: Partial<Record<NodeJS.Platform, string>> = {
  win32: 'C:\\Program Files\\Lanyard\\policy.json',
  darwin: '/Library/Application Support/Lanyard/policy.json',
};

export const policyFile = usualFiles[process.platform] ?? '/etc/lanyard/policy.json';

/** Windows has no owner to check here, and keeps others out of the folder itself. */
function isAdministrators(file: string): boolean {
  const found = statSync(file, { throwIfNoEntry: false });
  if (!found) return false;
  return process.platform === 'win32' || (found.uid === 0 && (found.mode & 0o022) === 0);
}

/** Read at each use, so that a change needs no restart. A file that cannot be read allows nothing. */
export function readMachinePolicy(): MachinePolicy {
  const elsewhere = process.platform === 'win32' ? undefined : process.env.LANYARD_POLICY_FILE;
  try {
    const file = [policyFile, elsewhere].find((name) => name && isAdministrators(name));
    return policySchema.parse(file ? JSON.parse(readFileSync(file, 'utf8')) : {});
  } catch {
    return policySchema.parse({});
  }
}
