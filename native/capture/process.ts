// The capture service as the console runs it: a child process, so that inference freezes no window.
import path from 'node:path';
import {
  kindOf,
  type BiometricKind,
  type CaptureCalls,
  type FromCaptureService,
  type ToCaptureService,
} from '#contract/platform/capture';
import { Capture } from './capture.ts';
import type { Engine } from './engine.ts';
import { loadEngine } from './engines.ts';

interface ParentPort {
  on(event: 'message', listener: (event: { data: ToCaptureService }) => void): void;
  postMessage(message: FromCaptureService): void;
}

type Answers = {
  [Call in keyof CaptureCalls]: (
    ...input: Parameters<CaptureCalls[Call]>
  ) => ReturnType<CaptureCalls[Call]> | Promise<ReturnType<CaptureCalls[Call]>>;
};

const { parentPort } = process as unknown as { parentPort: ParentPort };

const engines: Partial<Record<BiometricKind, Promise<Engine>>> = {};
const engineFor = (kind: BiometricKind): Promise<Engine> =>
  (engines[kind] ??= loadEngine(kind, path.join(import.meta.dirname, '../models')));

let capture: Capture | undefined;

function current(): Capture {
  if (!capture) throw new Error('No capture has begun.');
  return capture;
}

const answers: Answers = {
  checkConnection: async (kind) => ({ engine: (await engineFor(kind)).matcher.engine }),
  async begin(plan) {
    capture = new Capture(await engineFor(kindOf(plan.parts[0] ?? 'face')), plan);
    return null;
  },
  checkFrame: (frame) => current().checkFrame(frame),
  checkLiveness: (frame) => current().checkLiveness(frame),
  end() {
    const result = capture?.result ?? null;
    capture = undefined;
    return result;
  },
};

async function answer({ id, call, input }: ToCaptureService): Promise<void> {
  try {
    const output = await (answers[call] as (given: typeof input) => unknown)(input);
    parentPort.postMessage({ id, output });
  } catch (error) {
    // The message alone. An error's other fields could hold a picture.
    const fault = error instanceof Error ? error.message.slice(0, 300) : 'An unknown fault.';
    parentPort.postMessage({ id, fault });
  }
}

// In turn, so that the end of one capture cannot overtake its beginning.
let answering = Promise.resolve();
parentPort.on('message', ({ data }) => void (answering = answering.then(() => answer(data))));
