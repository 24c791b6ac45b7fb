import { _electron } from '@playwright/test';
import { chosenElectron } from '#scripts/setup/electron.js';
import { cleanEnvironment } from './command.ts';
import { root } from './programs.ts';

export const sandboxFlags = process.getuid?.() === 0 ? ['--no-sandbox'] : [];

export async function launchConsole(home, { args = [], env = {} } = {}) {
  const app = await _electron.launch({
    executablePath: chosenElectron(),
    args: [root, ...sandboxFlags, ...args],
    env: cleanEnvironment({ LANYARD_HOME: home, ...env }),
    // Otherwise Playwright forces the light theme, whatever the console chooses.
    colorScheme: null,
  });
  const page = await app.firstWindow();
  page.setDefaultTimeout(15_000);
  return { app, page };
}

export async function signIn(page, { userName, password }) {
  await page.getByLabel('User name').fill(userName);
  await page.getByLabel('Password').fill(password);
  await page.getByRole('button', { name: 'Sign in' }).click();
}
