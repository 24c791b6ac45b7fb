import react from '@vitejs/plugin-react';
import path from 'node:path';
import type { InlineConfig } from 'vite';
import manifest from '../package.json' with { type: 'json' };
import { root } from './setup/shell.js';

/** Packages with native code load from node_modules; everything else is bundled, to start faster. */
const external = [
  'electron',
  ...Object.keys(manifest.dependencies),
  ...Object.keys(manifest.optionalDependencies),
];

function processBundle(name: string, entry: string, format: 'es' | 'cjs' = 'es'): InlineConfig {
  return {
    root,
    configFile: false,
    logLevel: 'warn',
    ssr: { noExternal: true, external },
    build: {
      ssr: entry,
      target: 'node24',
      outDir: `dist/${name}`,
      rolldownOptions: {
        external,
        output: { format, entryFileNames: format === 'es' ? 'index.js' : 'index.cjs' },
      },
    },
  };
}

export const processBundles: InlineConfig[] = [
  processBundle('main', 'main/index.ts'),
  // A sandboxed preload script cannot be a module.
  processBundle('preload', 'preload/index.ts', 'cjs'),
  processBundle('service', 'service/embedded.ts'),
  processBundle('readers', 'native/readers/process.ts'),
  processBundle('cli', 'cli/index.ts'),
];

export const rendererBundle: InlineConfig = {
  root: path.join(root, 'renderer'),
  configFile: false,
  logLevel: 'warn',
  plugins: [react()],
  // Main swaps this for a fresh nonce each time that it serves the page.
  html: { cspNonce: 'CSP_NONCE' },
  build: {
    target: 'chrome146',
    outDir: path.join(root, 'dist/renderer'),
    emptyOutDir: true,
    assetsInlineLimit: 0,
    modulePreload: { polyfill: false },
    chunkSizeWarningLimit: 1000,
  },
};
