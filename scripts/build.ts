import { build } from 'vite';
import { hostedBundle, processBundles, rendererBundle } from './bundles.ts';
import { copyModels } from './models.ts';

copyModels();
for (const bundle of [...processBundles, rendererBundle, hostedBundle]) await build(bundle);
