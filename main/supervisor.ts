import { utilityProcess, type UtilityProcess } from 'electron';
import type { LogFile } from './log-file.ts';

interface Supervision<Incoming> {
  name: string;
  script: string;
  log: LogFile;
  /** Called for every start, the restarts included. */
  onStart(): void;
  onMessage(message: Incoming): void;
  /** `failures` counts the exits since it was last healthy. Return false to leave it stopped. */
  onExit(failures: number): boolean;
}

const backOffMs = { step: 250, longest: 5000 };
const patienceMs = 3000;

/** A child process that is started again when it dies. */
export class Supervisor<Outgoing, Incoming> {
  readonly #supervision: Supervision<Incoming>;
  #child: UtilityProcess | undefined;
  #restartTimer: NodeJS.Timeout | undefined;
  #failures = 0;

  constructor(supervision: Supervision<Incoming>) {
    this.#supervision = supervision;
  }

  start(): void {
    const { name, script, log } = this.#supervision;
    const child = utilityProcess.fork(script, [], { serviceName: name, stdio: 'pipe' });
    this.#child = child;
    for (const output of [child.stdout, child.stderr])
      output?.on('data', (chunk: Buffer) => log.append(chunk.toString()));
    child.on('message', (message: Incoming) => {
      if (this.#child === child) this.#supervision.onMessage(message);
    });
    child.once('exit', (code) => {
      if (this.#child !== child) return;
      this.#child = undefined;
      log.append(`${name} exited with code ${code}\n`);
      const delay = Math.min(this.#failures * backOffMs.step, backOffMs.longest);
      if (this.#supervision.onExit(++this.#failures))
        this.#restartTimer = setTimeout(() => this.start(), delay);
    });
    this.#supervision.onStart();
  }

  markHealthy(): void {
    this.#failures = 0;
  }

  send(message: Outgoing): void {
    this.#child?.postMessage(message);
  }

  /** For a child that has hung, and so would not heed a gentler signal. It is then started again. */
  killHung(): void {
    killOutright(this.#child);
  }

  /** With a `farewell`, the child gets a moment to finish by itself. */
  async stop(farewell?: Outgoing): Promise<void> {
    clearTimeout(this.#restartTimer);
    const child = this.#child;
    this.#child = undefined;
    if (!child) return;

    await new Promise<void>((resolve) => {
      const timer = setTimeout(() => {
        killOutright(child);
        resolve();
      }, patienceMs);
      child.once('exit', () => {
        clearTimeout(timer);
        resolve();
      });
      if (farewell) child.postMessage(farewell);
      else child.kill();
    });
  }
}

function killOutright(child: UtilityProcess | undefined): void {
  try {
    if (child?.pid) process.kill(child.pid, 'SIGKILL');
  } catch {
    // It has exited in the meantime.
  }
}
