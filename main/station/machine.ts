import { release, type, uptime } from 'node:os';
import type { ConsoleState, ReadersState, Stage } from '#contract/hosting/desktop';
import { productVersion } from '#contract/platform/core';
import { commandNames, type StationFacts } from '#contract/sync/devices';
import type { LogFile } from '../log-file.ts';
import { readMachinePolicy } from '../machine-policy.ts';
import type { OperatorSession } from '../operator-session.ts';
import type { Machine } from './carry-out.ts';
import { collectLogs } from './logs.ts';
import { runProgram } from './programs.ts';

function screenOf(stage: Stage): StationFacts['screen'] {
  if (!('operator' in stage)) return 'signedOut';
  return stage.name === 'locked' ? 'locked' : 'signedIn';
}

export function thisMachine(
  openProfile: { state: ConsoleState; readers: { state: ReadersState }; log: LogFile },
  operator: OperatorSession,
): Machine {
  return {
    platform: process.platform,
    facts() {
      const policy = readMachinePolicy(openProfile.log);
      // Trying the demo must never restart a real computer.
      const allowed = openProfile.state.isDemo ? [] : policy.allowedCommands;
      const ready = openProfile.readers.state.readers.filter(({ state }) => state === 'ready');
      return {
        version: productVersion,
        system: `${type()} ${release()}`.slice(0, 100),
        uptimeSeconds: Math.floor(uptime()),
        screen: screenOf(openProfile.state.stage),
        readers: ready
          .slice(0, 20)
          .map(({ name, family }) => (name || family).replace(/\p{C}/gu, '').slice(0, 200)),
        allowedCommands: commandNames.filter((name) => allowed.includes(name)),
        policyFault: policy.fault?.replace(/\p{C}/gu, '').slice(0, 300),
      };
    },
    lock: () => operator.lock(),
    signOut: () => operator.signOut('remoteUnlock'),
    logs: () => collectLogs(openProfile.state.profileFolder),
    run: runProgram,
  };
}
