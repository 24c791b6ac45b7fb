import type { Command } from 'commander';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import { readIfPresent } from '#native/keychain';

/** This file runs from `dist/cli`. */
const root = path.resolve(import.meta.dirname, '../..');

const noDisplay =
  'There is no display to open the console on. Run it from a desktop session, or under a virtual one ' +
  'with "xvfb-run -a"; for the service alone, use "lanyard init" and "lanyard serve".';

/** A checkout's set-up has chosen one. An installed package fetches it when it is first needed. */
function findElectron(): string {
  const chosen = readIfPresent(path.join(root, 'node_modules/.lanyard-electron'));
  if (chosen) return chosen;
  const setUp = [path.join(root, 'scripts/setup/index.js'), 'electron'];
  const { status, stdout } = spawnSync(process.execPath, setUp, {
    stdio: ['ignore', 'pipe', 'inherit'],
    encoding: 'utf8',
  });
  if (status !== 0)
    throw new Error('The console cannot open without Electron. The other commands do not need it.');
  return stdout;
}

export async function openConsole(args: string[]): Promise<void> {
  const { DISPLAY, WAYLAND_DISPLAY } = process.env;
  const needsDisplay =
    process.platform === 'linux' && !args.some((arg) => arg.includes('headless'));
  if (needsDisplay && !DISPLAY && !WAYLAND_DISPLAY) throw new Error(noDisplay);

  const electron = findElectron();
  // Chromium's sandbox refuses to start as root. Everyone else keeps it.
  const sandbox = process.getuid?.() === 0 ? ['--no-sandbox'] : [];
  const env = { ...process.env, ELECTRON_RUN_AS_NODE: undefined };
  const child = spawn(electron, [root, ...sandbox, ...args], { stdio: 'inherit', env });
  for (const signal of ['SIGINT', 'SIGTERM'] as const) process.on(signal, () => child.kill(signal));
  const [code] = (await once(child, 'exit')) as [number | null];
  process.exitCode = code ?? 1;
}

export function addOpenCommand(program: Command): void {
  program
    .command('open')
    .description('open the console, as running lanyard with no argument does')
    .argument('[args...]', 'for the console and Electron, such as --demo')
    .allowUnknownOption()
    .action(openConsole);
}
