import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import path from 'node:path';
import type { Command } from '#contract/access/launcher';
import { refusal } from '#contract/platform/core';
import type { LogFile } from '../log-file.ts';
import { readMachinePolicy } from '../machine-policy.ts';

/** Those that the machine's policy allows, and that are installed. */
export function allowedPrograms(log: LogFile): string[] {
  const listed = readMachinePolicy(log).allowedPrograms;
  return listed.filter((program) => path.isAbsolute(program) && existsSync(program));
}

/** Lanyard's own settings may hold a database password or the data key. */
function environment(): NodeJS.ProcessEnv {
  const passed = Object.entries(process.env).filter(
    ([name]) => !/^(LANYARD|ELECTRON)_/i.test(name),
  );
  return Object.fromEntries(passed);
}

/** There is no shell, so nothing in an argument is ever interpreted. It outlives the console. */
export async function startProgram({ program, arguments: given }: Command): Promise<void> {
  try {
    const child = spawn(program, given, {
      shell: false,
      cwd: path.dirname(program),
      env: environment(),
      detached: true,
      stdio: 'ignore',
    });
    child.unref();
    await once(child, 'spawn');
  } catch (error) {
    const cause = (error as NodeJS.ErrnoException).code ?? '';
    throw refusal('launchProgramFailed', { program, cause });
  }
}
