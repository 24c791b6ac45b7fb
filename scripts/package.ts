// Runs electron-builder with this command's arguments, such as `--linux dir`.
import path from 'node:path';
import { chosenElectron } from './setup/electron.js';
import { capture, root, run, say } from './setup/shell.js';

const electron = chosenElectron();
const args = ['--publish', 'never', ...process.argv.slice(2)];

if (!electron.startsWith(path.join(root, 'node_modules'))) {
  // This runtime's headers cannot be downloaded either, so addons are packed as they were built.
  process.env.ELECTRON_RUN_AS_NODE = '1';
  const version = capture(electron, ['-p', 'process.versions.electron']).output.trim();
  delete process.env.ELECTRON_RUN_AS_NODE;
  say(
    `Packing Electron ${version} from ${path.dirname(electron)}. Build releases on the official binary.`,
  );
  args.push(
    `-c.electronDist=${path.dirname(electron)}`,
    `-c.electronVersion=${version}`,
    '-c.npmRebuild=false',
  );
}

process.exitCode = run(process.execPath, ['node_modules/electron-builder/cli.js', ...new Set(args)])
  ? 0
  : 1;
