import path from 'node:path';
import { build } from 'vite';
import { hostedBundle, processBundles, rendererBundle } from './bundles.ts';
import { writeLicences } from './licences.ts';
import { copyModels } from './models.ts';

const usedFiles = copyModels();
for (const bundle of [...processBundles, rendererBundle, hostedBundle]) {
  const results = [await build(bundle)].flat();
  for (const part of results.flatMap((result) => ('output' in result ? result.output : []))) {
    const sources = part.type === 'chunk' ? part.moduleIds : part.originalFileNames;
    usedFiles.push(
      ...sources.map((file) => path.resolve(bundle.root ?? '', file.replace('\0', ''))),
    );
  }
}
writeLicences(usedFiles);
