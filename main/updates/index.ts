import { app } from 'electron';
import type { DesktopHandlers, updateDeclarations } from '#contract/hosting/desktop';
import { refusal } from '#contract/platform/core';
import { readMachinePolicy } from '../machine-policy.ts';
import { openPreferences, type Preferences } from '../preferences.ts';
import { saveText } from '../save-file.ts';
import type { Workspace } from '../workspace.ts';
import { builtInFeed, describeConsole, findInstaller } from './installation.ts';
import { supportBundle } from './support-bundle.ts';
import { Updates } from './updates.ts';

const firstCheckMs = 15_000;
const betweenChecksMs = 6 * 3_600_000;

let updates: Updates | undefined;
let preferences: Preferences | undefined;

function updatesOf(workspace: Workspace): Updates {
  const stored = (): Preferences =>
    (preferences ??= openPreferences(workspace.openProfile.profile.folder));
  return (updates ??= new Updates({
    installer: findInstaller(),
    builtInFeed: builtInFeed(),
    isDemo: () => workspace.openProfile.state.isDemo,
    policy: () => readMachinePolicy(workspace.openProfile.log),
    isSwitchedOff: () => stored().get('areUpdatesOff') === true,
    storeSwitch: (isOff) => stored().set('areUpdatesOff', isOff),
    note: (facts) => workspace.openProfile.log.note(facts),
    loadUpdater: async () => (await import('./updater.ts')).createUpdater(),
  }));
}

export function startUpdates(workspace: Workspace): void {
  if (!app.isPackaged) return;
  const check = (): void => {
    setTimeout(check, betweenChecksMs);
    try {
      updatesOf(workspace).check();
    } catch (error) {
      workspace.openProfile.log.fault(error);
    }
  };
  setTimeout(check, firstCheckMs);
}

export function updateHandlers(
  workspace: Workspace,
): Pick<DesktopHandlers, keyof typeof updateDeclarations> {
  return {
    about: describeConsole,
    updateStatus: () => updatesOf(workspace).status,
    checkForUpdate() {
      if (!updatesOf(workspace).check()) throw refusal('updatesOff');
    },
    installUpdate: () => updatesOf(workspace).install(),
    switchUpdates({ isOn }) {
      if (workspace.openProfile.state.isDemo) throw refusal('notAllowedNow');
      updatesOf(workspace).switchTo(isOn);
    },
    async saveSupportBundle() {
      const text = await supportBundle(workspace.openProfile, updatesOf(workspace).status);
      return saveText(`lanyard-support-${new Date().toISOString().slice(0, 10)}.txt`, text);
    },
  };
}
