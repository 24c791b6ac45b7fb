// Runs before node_modules exists, on Node 20 or later, so this folder is plain JavaScript.
import { ensureActionlint } from './actionlint.js';
import { ensureBenchPeer } from './bench-peer.js';
import { ensureBundles } from './bundles.js';
import { chosenElectron, ensureElectron } from './electron.js';
import { ensureBuildTools, ensurePackages } from './packages.js';
import { say, SetupError } from './shell.js';
import { debianPackages, ensureSystemPackages } from './system.js';

const { compiler, window, virtualDisplay, rigs } = debianPackages;
const hiddenWindow = process.platform === 'linux' ? [...window, ...virtualDisplay] : [];
const everything = [ensurePackages, ensureElectron, ensureBundles];

/** @type {Record<string, { required: string[], optional?: string[], steps: (() => void)[] }>} */
const purposes = {
  packages: { required: [], steps: [ensurePackages] },
  command: { required: [], steps: [ensurePackages, ensureBundles] },
  console: { required: window, steps: everything },
  tests: { required: hiddenWindow, steps: everything },
  bench: { required: hiddenWindow, steps: [...everything, ensureBenchPeer] },
  rigs: {
    required: [...compiler, ...window, ...virtualDisplay, ...rigs],
    steps: [ensureActionlint],
  },
  prepare: { required: [], optional: [], steps: [ensureBuildTools, ensureBundles] },
  // For `lanyard open`, which reads the binary's path from standard output.
  electron: {
    required: window,
    optional: [],
    steps: [ensureElectron, () => process.stdout.write(chosenElectron())],
  },
};

try {
  const purpose = purposes[process.argv[2] ?? 'console'];
  if (!purpose) throw new SetupError(`Name one of: ${Object.keys(purposes).join(', ')}.`);
  ensureSystemPackages({
    required: purpose.required,
    optional: purpose.optional ?? compiler.filter((name) => !purpose.required.includes(name)),
  });
  for (const step of purpose.steps) step();
} catch (error) {
  if (!(error instanceof SetupError)) throw error;
  say(error.message);
  process.exitCode = 1;
}
