import type {
  CaptureCall,
  CaptureCalls,
  FromCaptureService,
  ToCaptureService,
} from '#contract/platform/capture';
import { refusal } from '#contract/platform/core';
import { LogFile } from '../log-file.ts';
import { bundlePath } from '../paths.ts';
import { Supervisor } from '../supervisor.ts';

/** The models hold some 300 MB, which a desk should not pay for between people. */
const idleMs = 60_000;
/** A first call waits for the models to load. */
const patienceMs = 30_000;

/** The capture service's process. The first call starts it, and so does the first after a crash. */
export class CaptureService {
  readonly #log: LogFile;
  readonly #supervisor: Supervisor<ToCaptureService, FromCaptureService>;
  readonly #waiting = new Map<number, (answer: FromCaptureService) => void>();
  #lastId = 0;
  #isRunning = false;
  #idleTimer: NodeJS.Timeout | undefined;

  constructor(profileFolder: string) {
    this.#log = new LogFile(profileFolder, 'capture');
    this.#supervisor = new Supervisor({
      name: 'Lanyard capture',
      script: bundlePath('capture/index.js'),
      log: this.#log,
      onStart: () => void (this.#isRunning = true),
      onMessage: (answer) => this.#waiting.get(answer.id)?.(answer),
      onExit: () => {
        this.#noteStopped();
        return false;
      },
    });
  }

  get isRunning(): boolean {
    return this.#isRunning;
  }

  async call<Call extends CaptureCall>(
    call: Call,
    input: Parameters<CaptureCalls[Call]>[0],
  ): Promise<ReturnType<CaptureCalls[Call]>> {
    if (!this.#isRunning) this.#supervisor.start();
    clearTimeout(this.#idleTimer);
    const id = (this.#lastId += 1);
    const watchdog = setTimeout(() => this.#supervisor.killHung(), patienceMs);
    const answer = await new Promise<FromCaptureService>((resolve) => {
      this.#waiting.set(id, resolve);
      this.#supervisor.send({ id, call, input });
    });
    clearTimeout(watchdog);
    this.#waiting.delete(id);
    if (this.#isRunning && this.#waiting.size === 0)
      this.#idleTimer = setTimeout(() => void this.stop(), idleMs);

    if ('output' in answer) return answer.output as ReturnType<CaptureCalls[Call]>;
    this.#log.append(`${call} failed: ${answer.fault}\n`);
    throw refusal('captureCrashed');
  }

  stop(): Promise<void> {
    this.#noteStopped();
    return this.#supervisor.stop();
  }

  #noteStopped(): void {
    clearTimeout(this.#idleTimer);
    this.#isRunning = false;
    for (const [id, settle] of this.#waiting) settle({ id, fault: 'The process has stopped.' });
  }
}
