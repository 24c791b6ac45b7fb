import { build } from 'vite';
import { hostedBundle, processBundles, rendererBundle } from './bundles.ts';

for (const bundle of [...processBundles, rendererBundle, hostedBundle]) await build(bundle);
