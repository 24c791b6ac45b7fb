import { build } from 'vite';
import { processBundles, rendererBundle } from './bundles.ts';

for (const bundle of [...processBundles, rendererBundle]) await build(bundle);
