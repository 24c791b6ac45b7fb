import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('../..', import.meta.url));

/** False in a package that npm has installed, which holds no sources and may be read-only. */
export const isCheckout = existsSync(path.join(root, 'scripts/build.ts'));

/** @type {Record<'devDependencies' | 'peerDependencies', Record<string, string>>} */
export const manifest = JSON.parse(readFileSync(path.join(root, 'package.json'), 'utf8'));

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
 * @param {string} [cwd]
 * @returns {boolean}
 */
export function run(program, args, env = {}, cwd = root) {
  const result = spawnSync(program, args, {
    cwd,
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

/** An npm that runs us passes its own flags on, and these would misdirect another. */
export const plainNpm = ['--global=false', '--dry-run=false', '--loglevel=error'];

/**
 * Installs one package for this account, unless it is there, and runs none of its scripts.
 * @param {string} name
 * @param {string} range
 * @param {string[]} [flags]
 * @returns {string | undefined} Its folder.
 */
export function installInCache(name, range, flags = []) {
  const prefix = path.join(cacheFolder, `${path.basename(name)}@${range.replace(/^\D/, '')}`);
  const folder = path.join(prefix, 'node_modules', name);
  // npm writes this last, so an install that was cut short is made again.
  if (existsSync(path.join(prefix, 'node_modules/.package-lock.json'))) return folder;

  try {
    mkdirSync(prefix, { recursive: true });
    const wanted = { private: true, dependencies: { [name]: range } };
    writeFileSync(path.join(prefix, 'package.json'), JSON.stringify(wanted));
  } catch (error) {
    throw new SetupError(`${name} cannot be kept in ${prefix}. ${String(error)}`);
  }
  say(`Fetching ${name} into ${prefix}…`);
  return run('npm', ['install', '--ignore-scripts', ...plainNpm, ...flags], {}, prefix)
    ? folder
    : undefined;
}
