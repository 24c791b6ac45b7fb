// The console as it ships, started as a person would start it.
import { getCurrentFuseWire, FuseV1Options } from '@electron/fuses';
import { chromium, expect } from '@playwright/test';
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import { promisify } from 'node:util';
import { cleanEnvironment } from './command.ts';
import { sandboxFlags } from './electron.ts';
import { freePort, root } from './programs.ts';

/** Gives the unpacked Linux binary. */
export async function packageInto(output, args, environment = {}) {
  await promisify(execFile)(
    process.execPath,
    ['scripts/package.ts', `-c.directories.output=${output}`, ...args],
    { cwd: root, env: cleanEnvironment({ LANYARD_KEEP_ADDONS: 'yes', ...environment }) },
  );
  const folder = process.arch === 'x64' ? 'linux-unpacked' : `linux-${process.arch}-unpacked`;
  return path.join(output, folder, 'lanyard-console');
}

export async function expectFuses(binary) {
  const wire = await getCurrentFuseWire(binary);
  const names = Object.keys(FuseV1Options).filter((name) => Number.isNaN(Number(name)));
  const states = names.map((name) => [name, String.fromCharCode(wire[FuseV1Options[name]])]);
  expect(Object.fromEntries(states)).toEqual({
    RunAsNode: '0',
    EnableCookieEncryption: '1',
    EnableNodeOptionsEnvironmentVariable: '0',
    EnableNodeCliInspectArguments: '0',
    EnableEmbeddedAsarIntegrityValidation: '1',
    OnlyLoadAppFromAsar: '1',
    LoadBrowserProcessSpecificV8Snapshot: '0',
    GrantFileProtocolExtraPrivileges: '0',
  });
}

export async function windowAt(port) {
  let page;
  await expect(async () => {
    [page] = (await chromium.connectOverCDP(`http://127.0.0.1:${port}`)).contexts()[0].pages();
    expect(page).toBeDefined();
  }).toPass({ timeout: 200_000 });
  page.setDefaultTimeout(15_000);
  return page;
}

/**
 * Runs `use` on the program's window, and then stops the program. Playwright's launcher needs the
 * inspect fuse, so this goes through Chromium's own port.
 */
export async function withConsole([program, ...args], { home, env = {} }, use) {
  const port = await freePort();
  const child = spawn(program, [...args, ...sandboxFlags, `--remote-debugging-port=${port}`], {
    cwd: home,
    env: cleanEnvironment({ LANYARD_HOME: home, XDG_CACHE_HOME: path.join(home, 'cache'), ...env }),
    stdio: 'ignore',
  });
  const exited = once(child, 'exit');
  try {
    await use(await windowAt(port), { port, exited });
  } finally {
    child.kill();
    await exited;
  }
}

/** Gives the value, or the name of the error. */
export async function callMain(page, name, input = {}) {
  const result = await page.evaluate(
    (call) => window.lanyard.call(...call),
    [`desktop.${name}`, input],
  );
  return result.ok ? result.value : result.failure.error;
}
