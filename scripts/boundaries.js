// Who may import what. ESLint enforces this; docs/development/architecture.md gives the reasons.
import { globSync } from 'node:fs';
import path from 'node:path';

/** Lowest first. `epcs` is a group of one feature. */
export const groups = [
  'platform',
  'people',
  'sign-in',
  'methods',
  'access',
  'sync',
  'support',
  'epcs',
  'hosting',
];

export const trees = ['contract', 'service', 'renderer/features'];

/**
 * Every feature of a tree, with the place of its group in the order.
 * @param {string} tree
 */
export const featuresIn = (tree) =>
  groups.flatMap((group, rank) =>
    globSync(group === 'epcs' ? 'epcs/' : `${group}/*/`, {
      cwd: path.join(import.meta.dirname, '..', tree),
    }).map((folder) => ({ folder: folder.replaceAll(path.sep, '/'), rank })),
  );

/** @type {Record<string, string[]>} */
const mayImport = {
  contract: [],
  service: ['contract'],
  native: ['contract'],
  main: ['contract', 'native/keychain'],
  preload: ['contract'],
  renderer: ['contract', 'preload/bridge.ts'],
  cli: ['contract', 'service/index.ts', 'native'],
};

const processZones = Object.entries(mayImport).map(([folder, allowed]) => ({
  target: folder,
  from: '.',
  except: [folder, ...allowed, 'assets', 'node_modules', 'package.json'],
  message: `${folder}/ may import only: ${allowed.join(', ') || 'pure libraries'}.`,
}));

const featureZones = trees.flatMap((tree) =>
  featuresIn(tree).map(({ folder, rank }, _, all) => {
    const allowed = folder === 'platform/core' ? [] : all.filter((other) => other.rank <= rank);
    return {
      target: `${tree}/${folder}`,
      from: tree,
      except: [
        folder,
        'feature.ts',
        ...(folder === 'platform/core' ? ['definitions.ts'] : []),
        ...allowed.map((other) => `${other.folder}/index.ts`),
      ],
      message: 'A feature imports only from its own group and lower ones, through their index.ts.',
    };
  }),
);

export const pathBoundaries = [
  ...processZones,
  ...featureZones,
  { target: 'renderer/core', from: ['renderer/ui', 'renderer/features', 'renderer/app'] },
  { target: 'renderer/ui', from: ['renderer/features', 'renderer/app'] },
  { target: 'renderer/features', from: 'renderer/app' },
  {
    target: ['renderer/core', 'renderer/ui', 'renderer/features', 'renderer/app'],
    from: 'renderer/hosted',
  },
];

export const packageBoundaries = [
  {
    files: ['contract/**'],
    regex: '^(?![.#]|zod$)',
    message: 'The contract is pure: it imports only zod.',
  },
  {
    files: ['service/**', 'native/**', 'cli/**'],
    regex: '^electron',
    message: 'This also runs without Electron.',
  },
  {
    files: ['renderer/**'],
    regex: '^(node:|electron)',
    message: 'The window has only the bridge.',
  },
  {
    files: ['preload/**'],
    regex: '^(?![.#]|electron$)',
    message: 'The bridge needs only Electron.',
  },
];
