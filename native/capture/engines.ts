import type { BiometricKind } from '#contract/platform/capture';
import type { Engine } from './engine.ts';

/** To use another engine, name it here and list its matcher in `contract/platform/capture/matchers`. */
const loaders: Record<BiometricKind, (modelFolder: string) => Promise<Engine>> = {
  face: async (folder) => (await import('./face/index.ts')).loadFaceEngine(folder),
  palm: async (folder) => (await import('./palm/index.ts')).loadPalmEngine(folder),
};

/** TensorFlow is not loaded until this is called. */
export function loadEngine(kind: BiometricKind, modelFolder: string): Promise<Engine> {
  return loaders[kind](modelFolder);
}
