// Who may import what. ESLint enforces this; docs/development/architecture.md gives the reasons.

/** Lowest first. A feature imports only those before it, and only through their index.ts. */
const features = [
  'core',
  'jobs',
  'sheets',
  'companies',
  'exports',
  'plans',
  'branding',
  'roles',
  'users',
  'groups',
  'stations',
  'capture',
  'factors',
  'messaging',
  'sessions',
  'api-keys',
  'badges',
  'readers',
  'audit',
  'imports',
  'tokens',
  'security',
  'sent-codes',
  'biometrics',
  'phones',
  'passkeys',
  'recovery',
  'links',
  'applications',
  'delegations',
  'sso',
  'ldap-endpoint',
  'launcher',
  'session-report',
  'policies',
  'directories',
  'devices',
  'scim',
  'identity-providers',
  'sign-in-log',
  'self-service',
  'help-desk',
  'notifications',
  'dashboard',
  'epcs',
  'billing',
  'backups',
  'setup',
  'accounts',
  'operations',
  'upkeep',
  'sample',
  'desktop',
  'demo',
];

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

const featureZones = ['contract', 'service', 'renderer/features'].flatMap((folder) =>
  features.map((feature, rank) => ({
    target: `${folder}/${feature}`,
    from: folder,
    except: [feature, ...features.slice(0, rank).map((lower) => `${lower}/index.ts`)],
    message: 'A feature imports only lower features, through their index.ts.',
  })),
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
    regex: '^(?!\\.|zod$)',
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
    regex: '^(?!\\.|electron$)',
    message: 'The bridge needs only Electron.',
  },
];
