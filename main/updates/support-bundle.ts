import { app } from 'electron';
import { homedir } from 'node:os';
import type { UpdateStatus } from '#contract/hosting/desktop';
import type { OpenProfile } from '../open-profile.ts';
import { collectLogs } from '../station/logs.ts';
import { describeConsole } from './installation.ts';
import { redact } from './redact.ts';

/** Each fact is picked by name, so that nothing which is added to the console's state gets in unseen. */
function factsOf({ state, readers }: OpenProfile, updates: UpdateStatus): Record<string, unknown> {
  const { stage, isDemo, isConnected, serverAddress, hasKeychain, profileFolder, language } = state;
  const { faults, serialPorts } = readers.state;
  return {
    console: describeConsole(),
    openProfile: {
      time: new Date().toISOString(),
      screen: stage.name,
      failure: stage.name === 'failed' ? stage.failure : null,
      ...{ isDemo, isConnected, serverAddress, hasKeychain, profileFolder, language },
      // Names alone: their values are keys and database passwords.
      environment: Object.keys(process.env).filter((name) => name.startsWith('LANYARD_')),
    },
    updates,
    readers: {
      found: readers.state.readers.map(({ name, family, state, cause, profile }) => ({
        name,
        family,
        state,
        cause,
        profile,
      })),
      faults,
      serialPorts,
    },
    processes: app.getAppMetrics().map(({ type, name, memory }) => ({
      name: name ?? type,
      megabytes: Math.round(memory.workingSetSize / 1024),
    })),
  };
}

/** Plain text, so that whoever sends it can read all of it first. */
export async function supportBundle(
  openProfile: OpenProfile,
  updates: UpdateStatus,
): Promise<string> {
  const facts = Object.entries(factsOf(openProfile, updates)).map(
    ([name, value]) => `===== ${name} =====\n${JSON.stringify(value, null, 2)}\n`,
  );
  const text = [...facts, ...(await collectLogs(openProfile.profile.folder))].join('\n');
  // The home folder bears its owner's name. In JSON, a Windows one has each backslash twice.
  const home = JSON.stringify(homedir()).slice(1, -1);
  const anonymous = home.length > 1 ? text.replaceAll(home, '~').replaceAll(homedir(), '~') : text;
  const { LANYARD_DATA_KEY = '', LANYARD_DATABASE_URL = '' } = process.env;
  return redact(anonymous, [LANYARD_DATA_KEY, LANYARD_DATABASE_URL]);
}
