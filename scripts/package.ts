// Makes this system's installers. Its arguments go to electron-builder, such as `--linux dir`.
import path from 'node:path';
import manifest from '#package.json' with { type: 'json' };
import {
  addArgon2ForOtherMacs,
  keepingAddons,
  refuseIfAddonsMissing,
} from './installers/addons.ts';
import { buildDebianPackage } from './installers/debian.ts';
import { chosenElectron } from './setup/electron.js';
import { capture, root, run, say, SetupError } from './setup/shell.js';

const { env, platform } = process;
const given = process.argv.slice(2);

const setting = (name: string): string | undefined =>
  given.findLast((arg) => arg.startsWith(`-c.${name}=`))?.slice(`-c.${name}=`.length);

function runtimeArguments(): string[] {
  const electron = chosenElectron();
  if (electron.startsWith(path.join(root, 'node_modules'))) return [];

  env.ELECTRON_RUN_AS_NODE = '1';
  const version = capture(electron, ['-p', 'process.versions.electron']).output.trim();
  delete env.ELECTRON_RUN_AS_NODE;
  // This runtime's headers cannot be downloaded either, so addons are packed as they were built.
  env.LANYARD_KEEP_ADDONS ??= 'yes';
  const folder = path.resolve(electron, platform === 'darwin' ? '../../../..' : '..');
  say(`Packing Electron ${version} from ${folder}. Build releases on the official binary.`);
  return [`-c.electronDist=${folder}`, `-c.electronVersion=${version}`];
}

function feedArguments(): string[] {
  const feed = env.LANYARD_UPDATE_FEED;
  if (!feed) return [];
  if (!/^(https:\/\/[^@/]+|http:\/\/127\.0\.0\.1:\d+)(\/[^?#]*)?$/.test(feed))
    throw new SetupError('LANYARD_UPDATE_FEED must be an HTTPS address with no password or query.');
  return [
    '-c.publish.provider=generic',
    `-c.publish.url=${feed}`,
    `-c.extraMetadata.updateFeed=${feed}`,
  ];
}

function signingArguments(): string[] {
  // A workflow passes a secret that it lacks as an empty text, which would be taken for a path.
  for (const [name, value] of Object.entries(env))
    if (/^(WIN_CSC|CSC|APPLE)_/.test(name) && !value) Reflect.deleteProperty(env, name);

  if (platform === 'linux') return [];
  if (env.CSC_LINK ?? env.CSC_NAME ?? env.WIN_CSC_LINK) return ['-c.forceCodeSigning=true'];
  say('There is no certificate, so these installers are not signed.');
  // The hardened runtime loads only libraries of the app's own team, and an ad hoc signature has none.
  return platform === 'darwin'
    ? ['-c.mac.identity=-', '-c.mac.hardenedRuntime=false', '-c.mac.notarize=false']
    : [];
}

try {
  const args = [
    '--publish',
    'never',
    ...runtimeArguments(),
    ...feedArguments(),
    ...signingArguments(),
    ...given,
  ];
  const pack = (): boolean =>
    run(process.execPath, ['node_modules/electron-builder/cli.js', ...args]);
  refuseIfAddonsMissing();
  if (platform === 'darwin') addArgon2ForOtherMacs();
  if (!(env.LANYARD_KEEP_ADDONS === 'yes' ? pack() : keepingAddons(pack)))
    throw new SetupError('Packaging failed. Its reason is above.');

  const namesTargets = given.some((arg) => !arg.startsWith('-c.'));
  if (platform === 'linux' && !namesTargets) {
    const output = path.resolve(root, setting('directories.output') ?? 'release');
    buildDebianPackage(output, setting('extraMetadata.version') ?? manifest.version);
  }
} catch (error) {
  if (!(error instanceof SetupError)) throw error;
  say(error.message);
  process.exitCode = 1;
}
