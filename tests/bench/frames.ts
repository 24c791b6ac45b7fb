import * as tf from '@tensorflow/tfjs';
import { blankFrame, drawFace, drawHand } from '#contract/hosting/demo';
import { loadEngine } from '#native/capture';
import { Capture } from '#internal/native/capture/capture.ts';
import { chipSize, loadEmbedder } from '#internal/native/capture/face/embed.ts';
import { modelFolder } from '#tests/rigs/camera.ts';
import { timeInTurn } from './timing.ts';

/** The calls to graph models that `work` makes, as one function that repeats them on ready tensors. */
function modelCallsOf(work) {
  const { execute } = tf.GraphModel.prototype;
  const calls = [];
  tf.GraphModel.prototype.execute = function (input, outputs) {
    const kept = tf.keep(input.clone());
    calls.push(() => execute.call(this, kept, outputs));
    return execute.call(this, input, outputs);
  };
  work();
  tf.GraphModel.prototype.execute = execute;
  return { count: calls.length, repeat: () => calls.forEach((call) => tf.tidy(() => void call())) };
}

export async function measureFrames() {
  // What a 720p camera's picture is scaled to.
  const frames = {
    face: drawFace(blankFrame(960, 540), { who: 'first' }),
    palm: drawHand(blankFrame(960, 540), { seed: 1 }),
  };
  const embed = await loadEmbedder(modelFolder);
  const chip = { rgb: new Float32Array(chipSize * chipSize * 3).fill(128) };
  const results = [];
  for (const [kind, frame] of Object.entries(frames)) {
    const engine = await loadEngine(kind, modelFolder);
    const plan = { parts: ['face', 'leftPalm'], samples: 3, turns: [] };
    let capture = new Capture(engine, plan);
    const takeFrame = () => {
      // A frame is copied on its way to the capture service.
      if (capture.checkFrame(structuredClone(frame)).step === 'done')
        capture = new Capture(engine, plan);
    };
    if (engine.inspect(frame).finding) throw new Error(`The drawn ${kind} is no good sample.`);
    const graphs = modelCallsOf(takeFrame);
    const bare = () => {
      graphs.repeat();
      if (kind === 'face') embed(chip);
    };
    const [ours, theirs] = await timeInTurn([takeFrame, bare], { warmUps: 5 });
    const against = `its ${graphs.count + Number(kind === 'face')} bare model calls`;
    results.push({ name: `A frame with a ${kind}`, ours, theirs, against, limit: 1.3 });
  }
  return results;
}
