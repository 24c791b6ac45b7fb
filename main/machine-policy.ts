import { userInfo } from 'node:os';
import type { ManagedSettings, Management } from '#contract/hosting/desktop';
import type { LogFile } from './log-file.ts';
import { readManagedFile } from './managed/files.ts';
import { readRegistry } from './managed/registry.ts';

/** What whoever administers this computer lets Lanyard do on it. */
export interface MachinePolicy extends ManagedSettings {
  allowEmbeddedService: boolean;
  allowedPrograms: string[];
  allowedCommands: string[];
  /** Why settings that are there allow nothing. */
  fault?: string;
}

const managedPreferences = '/Library/Managed Preferences';
const preferencesName = 'org.lanyard.console.plist';

/** The first source that exists decides everything. */
export function readManagement(): Management | null {
  // Not in Lanyard's own folder, which an update empties.
  if (process.platform === 'win32')
    return (
      readRegistry() ?? readManagedFile('C:\\Program Files\\Common Files\\Lanyard\\policy.json')
    );

  const usual =
    process.platform === 'darwin'
      ? [
          `${managedPreferences}/${userInfo().username}/${preferencesName}`,
          `${managedPreferences}/${preferencesName}`,
          '/Library/Application Support/Lanyard/policy.json',
        ]
      : ['/etc/lanyard/policy.json'];
  for (const file of [...usual, process.env.LANYARD_POLICY_FILE]) {
    const found = file && readManagedFile(file);
    if (found) return found;
  }
  return null;
}

export function policyOf(management: Management | null): MachinePolicy {
  const {
    allowEmbeddedService = true,
    allowedPrograms = [],
    allowedCommands = [],
    ...others
  } = management?.settings ?? {};
  return {
    ...others,
    allowEmbeddedService,
    allowedPrograms,
    allowedCommands,
    fault: management?.fault,
  };
}

let loggedFault: string | undefined;

/** Read at each use, so that a change needs no restart. A fault is logged once, until it changes. */
export function readMachinePolicy(log: LogFile): MachinePolicy {
  const policy = policyOf(readManagement());
  if (policy.fault && policy.fault !== loggedFault) log.note({ policyFault: policy.fault });
  loggedFault = policy.fault;
  return policy;
}
