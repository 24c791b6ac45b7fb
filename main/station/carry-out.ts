import { message, type Details } from '#contract/platform/core';
import {
  disruptiveCommands,
  nameOfCommand,
  type CommandName,
  type CommandReport,
  type StationFacts,
} from '#contract/sync/devices';
import { programFor, type Program } from './programs.ts';

/** All that a command can reach. */
export interface Machine {
  platform: NodeJS.Platform;
  facts(): StationFacts;
  lock(): void;
  signOut(): Promise<void>;
  logs(): Promise<string[]>;
  run(program: Program): Promise<string>;
}

export type Outcome = Omit<CommandReport, 'commandId'>;

type Result = Parameters<typeof message<'commandResults'>>[1];

const outcome = (state: Outcome['state'], result: Result, details?: Details): Outcome => ({
  state,
  result: message('commandResults', result, details),
});

const ownCommands: Partial<Record<CommandName, (machine: Machine) => Promise<Outcome> | Outcome>> =
  {
    Status(machine) {
      const facts = machine.facts();
      const { version, system, policyFault: fault = '' } = facts;
      return {
        ...outcome('done', fault ? 'statusWithFault' : 'status', { version, system, fault }),
        facts,
      };
    },

    Lock(machine) {
      if (machine.facts().screen === 'signedOut') return outcome('done', 'nobodyThere');
      machine.lock();
      return outcome('done', 'locked');
    },

    // Nobody at the screen has proven themself, so the console is freed and the session is not opened.
    async Unlock(machine) {
      if (machine.facts().screen !== 'locked') return outcome('done', 'notLocked');
      await machine.signOut();
      return outcome('done', 'freed');
    },

    async CollectLogs(machine) {
      const logs = await machine.logs();
      if (logs.length === 0) return outcome('done', 'noLogs');
      return { ...outcome('done', 'logs', { count: logs.length }), output: logs.join('\n') };
    },
  };

const failed = (error: unknown): Outcome => ({
  state: 'failed',
  result: String(error instanceof Error ? error.message : error)
    .replace(/[\p{C}\s]+/gu, ' ')
    .slice(0, 400),
});

export async function carryOut(
  machine: Machine,
  commandType: number,
  report: (outcome: Outcome) => Promise<unknown>,
): Promise<unknown> {
  const name = nameOfCommand(commandType);
  if (!name) return report(outcome('refused', 'unknown'));
  const own = ownCommands[name];
  if (own) return report(await (async () => own(machine))().catch(failed));

  const { allowedCommands, policyFault } = machine.facts();
  if (policyFault) return report({ state: 'refused', result: policyFault });
  if (!allowedCommands.includes(name)) return report(outcome('refused', 'notAllowed', { name }));
  const program = programFor(machine.platform, name);
  if (!program) return report(outcome('refused', 'unknown'));
  if (!disruptiveCommands.includes(name)) {
    const listed = (output: string): Outcome => ({ ...outcome('done', 'services'), output });
    return report(await machine.run(program).then(listed, failed));
  }
  // Afterwards there may be no way to report. If this fails, nothing is done off the record.
  await report(outcome('done', 'started'));
  return machine.run(program).catch((error: unknown) => report(failed(error)));
}
