import react from '@vitejs/plugin-react';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import type { InlineConfig, Plugin } from 'vite';
import manifest from '#package.json' with { type: 'json' };
import { root } from './setup/shell.js';

/** Packages with native code load from node_modules; everything else is bundled, to start faster. */
const external = [
  'electron',
  ...Object.keys(manifest.dependencies),
  ...Object.keys(manifest.optionalDependencies),
];

/** Fastify requires these only for route schemas and for `inject`, and the service uses neither. */
const neverLoaded = [
  '@fastify/ajv-compiler',
  '@fastify/fast-json-stringify-compiler',
  'light-my-request',
];

/** V8 keeps a script's text, and one character past Latin-1 would double the room that it takes. */
const charset = 'ascii';

/** The reader host always runs, and uses two constants of the contract. */
const withoutSchemas = { moduleSideEffects: [{ test: /[\\/]contract[\\/]/, sideEffects: false }] };

/** Main's first file wants only the profile's folder, and not all that the same index.ts names. */
const lightKeychain = {
  moduleSideEffects: [{ test: /[\\/]native[\\/]keychain[\\/]/, sideEffects: false }],
};

/** `JSON.parse` reads the words quicker than V8 reads them as code. */
const json = { stringify: true, namedExports: false };

/** electron-store needs these only for a schema and for migrations, and the preferences have neither. */
const withoutUnusedValidators: Plugin = {
  name: 'without-unused-validators',
  enforce: 'pre',
  resolveId: (id, importer = '') =>
    /^(ajv|semver)/.test(id) && /node_modules[\\/]conf[\\/]/.test(importer) ? '\0unused' : null,
  load: (id) => (id === '\0unused' ? 'export const Ajv2020 = null; export default {};' : null),
};

function processBundle(name: string, entry: string, format: 'es' | 'cjs' = 'es'): InlineConfig {
  return {
    root,
    configFile: false,
    logLevel: 'warn',
    json,
    ssr: { noExternal: true, external: [...external, ...neverLoaded] },
    build: {
      ssr: entry,
      target: 'node24',
      outDir: `dist/${name}`,
      rolldownOptions: {
        external: [...external, ...neverLoaded],
        ...(name === 'readers' && { treeshake: withoutSchemas }),
        ...(name === 'main' && { treeshake: lightKeychain }),
        // Less text to parse at each start. Names are kept, for the stack traces in the logs,
        // and because oidc-provider tells its models apart by their classes' names.
        output: {
          format,
          charset,
          minify: { compress: { keepNames: { class: true, function: false } }, mangle: false },
          entryFileNames: format === 'es' ? 'index.js' : 'index.cjs',
          // Beside the entry, so that code finds the models and pages whichever chunk it lands in.
          chunkFileNames: '[name]-[hash].js',
        },
      },
    },
  };
}

const trayIcon: Plugin = {
  name: 'tray-icon',
  generateBundle() {
    const source = readFileSync(path.join(root, 'assets/icons/32x32.png'));
    this.emitFile({ type: 'asset', fileName: 'tray.png', source });
  },
};

export const processBundles: InlineConfig[] = [
  { ...processBundle('main', 'main/index.ts'), plugins: [trayIcon, withoutUnusedValidators] },
  // A sandboxed preload script cannot be a module.
  processBundle('preload', 'preload/index.ts', 'cjs'),
  processBundle('service', 'service/embedded.ts'),
  processBundle('readers', 'native/readers/process.ts'),
  processBundle('capture', 'native/capture/process.ts'),
  processBundle('cli', 'cli/index.ts'),
];

export const rendererBundle: InlineConfig = {
  root: path.join(root, 'renderer'),
  configFile: false,
  logLevel: 'warn',
  plugins: [react()],
  json,
  // Main swaps this for a fresh nonce each time that it serves the page.
  html: { cspNonce: 'CSP_NONCE' },
  build: {
    target: 'chrome146',
    outDir: path.join(root, 'dist/renderer'),
    emptyOutDir: true,
    assetsInlineLimit: 0,
    // The console's come from disk, under the start-up benchmark's eye. Hosted ones go compressed.
    chunkSizeWarningLimit: 1400,
    modulePreload: { polyfill: false },
    rolldownOptions: {
      output: { charset },
      // Importing a screen does nothing by itself, so an index.ts need not drag all of them in.
      treeshake: {
        moduleSideEffects: [
          { test: /renderer[\\/](ui|core|features)[\\/].*\.tsx?$/, sideEffects: false },
        ],
      },
    },
  },
};

/** The pages that the service gives to browsers and phones. */
export const hostedBundle: InlineConfig = {
  ...rendererBundle,
  root: path.join(root, 'renderer/hosted'),
  base: '/hosted/',
  build: {
    ...rendererBundle.build,
    target: 'baseline-widely-available',
    outDir: path.join(root, 'dist/hosted'),
    assetsDir: '',
  },
};
