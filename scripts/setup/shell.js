import { spawnSync } from 'node:child_process';
import { homedir } from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('../..', import.meta.url));

/** Downloads that outlive a checkout. */
export const cacheFolder = path.join(
  process.env.XDG_CACHE_HOME ?? path.join(homedir(), '.cache'),
  'lanyard',
);

/** The Node that the project runs on, which may be newer than the one running the set-up. */
export const projectNode = path.join(
  root,
  'node_modules/node/bin',
  process.platform === 'win32' ? 'node.exe' : 'node',
);

/** A failure whose message is all that the person needs. */
export class SetupError extends Error {}

/** @param {string} line */
export function say(line) {
  process.stderr.write(`${line}\n`);
}

/**
 * Runs a program and reports whether it succeeded. Standard input and output are left alone,
 * because they belong to the command that follows the set-up.
 * @param {string} program
 * @param {string[]} args
 * @param {NodeJS.ProcessEnv} [env]
 * @returns {boolean}
 */
export function run(program, args, env = {}) {
  const result = spawnSync(program, args, {
    cwd: root,
    stdio: ['ignore', 2, 2],
    env: { ...process.env, ...env },
    shell: process.platform === 'win32' && program === 'npm',
  });
  return result.status === 0;
}

/**
 * Runs a program quietly.
 * @param {string} program
 * @param {string[]} args
 * @returns {{ succeeded: boolean, output: string }}
 */
export function capture(program, args) {
  const result = spawnSync(program, args, {
    cwd: root,
    stdio: ['ignore', 'pipe', 'ignore'],
    encoding: 'utf8',
    timeout: 600_000,
  });
  return { succeeded: result.status === 0, output: result.stdout ?? '' };
}
