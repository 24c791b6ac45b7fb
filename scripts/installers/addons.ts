import { cpSync, existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { compiledAddons } from '../setup/packages.js';
import { installInCache, root, SetupError } from '../setup/shell.js';

const inModules = (...names: string[]): string => path.join(root, 'node_modules', ...names);

/** npm drops an addon that does not compile, and the installer would then have no keychain or PC/SC. */
export function refuseIfAddonsMissing(): void {
  const missing = compiledAddons.filter((name) => !existsSync(inModules(name, 'build')));
  if (missing.length > 0)
    throw new SetupError(
      `An installer needs ${missing.join(' and ')}, which did not compile here.`,
    );
}

/** Packaging compiles them for Electron in place, and the tests and the command need Node's back. */
export function keepingAddons<Result>(work: () => Result): Result {
  const copies = mkdtempSync(path.join(tmpdir(), 'lanyard-addons-'));
  for (const name of compiledAddons)
    cpSync(inModules(name, 'build'), path.join(copies, name), { recursive: true });
  try {
    return work();
  } finally {
    for (const name of compiledAddons) {
      rmSync(inModules(name, 'build'), { recursive: true, force: true });
      cpSync(path.join(copies, name), inModules(name, 'build'), { recursive: true });
    }
    rmSync(copies, { recursive: true });
  }
}

/** npm installs Argon2 for this Mac's processor alone, and a universal app runs on both. */
export function addArgon2ForOtherMacs(): void {
  const name = `@node-rs/argon2-darwin-${process.arch === 'arm64' ? 'x64' : 'arm64'}`;
  const manifest = readFileSync(inModules('@node-rs/argon2/package.json'), 'utf8');
  const { version } = JSON.parse(manifest) as { version: string };
  const folder = installInCache(name, version, ['--force']);
  if (!folder) throw new SetupError(`npm could not install ${name}. Its reason is above.`);
  cpSync(folder, inModules(name), { recursive: true });
}
