import * as tf from '@tensorflow/tfjs';
import { setWasmPaths } from '@tensorflow/tfjs-backend-wasm';
import { readFile } from 'node:fs/promises';
import path from 'node:path';
import type { CutOut } from './cut-out.ts';

let starting: Promise<void> | undefined;

/** The folder holds the WebAssembly too, so nothing is fetched. */
export function startTensorFlow(folder: string): Promise<void> {
  starting ??= (async () => {
    tf.enableProdMode();
    // One thread leaves a core for the preview.
    tf.env().set('WASM_HAS_MULTITHREAD_SUPPORT', false);
    setWasmPaths(folder + path.sep);
    if (!(await tf.setBackend('wasm'))) throw new Error('WebAssembly could not be started.');
  })();
  return starting;
}

async function readJson<Value>(file: string): Promise<Value> {
  return JSON.parse(await readFile(file, 'utf8')) as Value;
}

async function readWeights(folder: string, name: string): Promise<ArrayBuffer> {
  return new Uint8Array(await readFile(path.join(folder, `${name}.bin`))).buffer;
}

export async function loadGraph(
  folder: string,
  name: string,
): Promise<tf.GraphModel<tf.io.IOHandlerSync>> {
  await startTensorFlow(folder);
  const description = await readJson<tf.io.ModelJSON>(path.join(folder, `${name}.json`));
  return tf.loadGraphModelSync([description, await readWeights(folder, name)]);
}

export async function loadWeightMap(folder: string, name: string): Promise<tf.NamedTensorMap> {
  await startTensorFlow(folder);
  const manifest = await readJson<tf.io.WeightsManifestConfig>(
    path.join(folder, `${name}-weights_manifest.json`),
  );
  return tf.io.decodeWeights(await readWeights(folder, name), tf.io.getWeightSpecs(manifest));
}

export type Graph = Awaited<ReturnType<typeof loadGraph>>;

/** Runs a model on colours from `darkest` to 1, and gives the named outputs, or else all of them. */
export function runGraph(
  model: Graph,
  { size, rgb }: CutOut,
  { darkest, outputs }: { darkest: 0 | -1; outputs?: string[] },
): Float32Array[] {
  const scaled = new Float32Array(rgb.length);
  for (let at = 0; at < rgb.length; at += 1)
    scaled[at] = darkest + ((rgb[at] ?? 0) * (1 - darkest)) / 255;
  return tf.tidy(() =>
    [model.execute(tf.tensor4d(scaled, [1, size, size, 3]), outputs)]
      .flat()
      .map((output) => output.dataSync<'float32'>()),
  );
}
