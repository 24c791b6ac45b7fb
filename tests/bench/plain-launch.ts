import { chromium } from '@playwright/test';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import { chosenElectron } from '#scripts/setup/electron.js';
import { cleanEnvironment } from '#tests/rigs/command.ts';
import { sandboxFlags } from '#tests/rigs/electron.ts';
import { freePort } from '#tests/rigs/programs.ts';

export const emptyWindow = path.join(import.meta.dirname, 'empty-window.js');

/** With no debugger attached until `attach`, since one costs both time and memory. */
export async function launchPlainly(app, home) {
  const port = await freePort();
  const startedAt = Date.now();
  const child = spawn(chosenElectron(), [app, ...sandboxFlags, `--remote-debugging-port=${port}`], {
    env: cleanEnvironment({ LANYARD_HOME: home }),
    stdio: 'ignore',
  });
  const exited = once(child, 'exit');
  return {
    startedAt,
    async attach() {
      const browser = await chromium.connectOverCDP(`http://127.0.0.1:${port}`);
      return { browser, page: browser.contexts()[0].pages()[0] };
    },
    async stop() {
      child.kill();
      await exited;
    },
  };
}
