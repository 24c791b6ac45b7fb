import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, heading, skipUnless, useMenu } from '#tests/rigs/console.ts';
import { skipReason } from '#tests/rigs/programs.ts';

export async function openAbout(page) {
  await useMenu(page, /^Grace Okoro$/, 'About this console');
  await expect(heading(page)).toHaveText('About this console');
}

/** Managed settings for one console, which are absent until `manage` is called. */
export function managedIn(home) {
  skipUnless(
    skipReason(process.getuid?.() === 0, 'root, or the private namespaces of the desk rig'),
  );
  const file = path.join(home, 'policy.json');
  return {
    file,
    env: { LANYARD_POLICY_FILE: file },
    manage: (settings) => writeFileSync(file, JSON.stringify(settings), { mode: 0o644 }),
  };
}
