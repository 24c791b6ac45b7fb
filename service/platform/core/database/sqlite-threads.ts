import Sqlite from 'better-sqlite3';
import { createRequire } from 'node:module';
import { deserialize } from 'node:v8';
import { Worker } from 'node:worker_threads';
import { giveWay } from '../turns.ts';
import { answerQuestions, type Answer, type Question, type ThreadSetup } from './sqlite-thread.ts';

/** The last of them is kept for reads that have been quick, which so never wait for a long one. */
const mostThreads = 3;
const idleMs = 10_000;

interface Task {
  question: Question;
  isQuick: boolean;
  resolve(answer: Answer): void;
  reject(error: unknown): void;
}

interface Thread {
  worker: Worker;
  state: 'starting' | 'idle' | 'ending' | Task;
  timer?: NodeJS.Timeout;
}

/** Connections that cannot write, each in a thread that is started on need and ends when idle. */
export class Threads {
  readonly #setup: Omit<ThreadSetup, 'library'>;
  readonly #threads = new Set<Thread>();
  readonly #waiting: Task[] = [];
  #isClosing = false;

  constructor(setup: Omit<ThreadSetup, 'library'>) {
    this.#setup = setup;
  }

  async read<Row>(question: Question, isQuick = false): Promise<{ rows: Row[]; ms: number }> {
    const answer = await new Promise<Answer>((resolve, reject) => {
      this.#waiting.push({ question, isQuick, resolve, reject });
      this.#handOut();
    });
    if ('failure' in answer) {
      const { message, code } = answer.failure;
      throw code ? new Sqlite.SqliteError(message, code) : new Error(message);
    }
    const rows: Row[] = [];
    for (const part of answer.parts) {
      await giveWay();
      for (const cells of deserialize(part) as unknown[][]) {
        const row: Record<string, unknown> = {};
        answer.columns.forEach((column, index) => (row[column] = cells[index]));
        rows.push(row as Row);
      }
    }
    return { rows, ms: answer.ms };
  }

  /** What has been asked is answered first. */
  async close(): Promise<void> {
    this.#isClosing = true;
    this.#handOut();
    for (const { worker } of this.#threads)
      await new Promise((ended) => worker.once('exit', ended));
  }

  #handOut(): void {
    for (;;) {
      const threads = [...this.#threads].filter(({ state }) => state !== 'ending');
      const long = threads.filter(({ state }) => typeof state === 'object' && !state.isQuick);
      const next = this.#waiting.find(({ isQuick }) => isQuick || long.length < mostThreads - 1);
      const idle = threads.find(({ state }) => state === 'idle');
      if (!idle) {
        const isStarting = threads.some(({ state }) => state === 'starting');
        if (next && !isStarting && threads.length < mostThreads) this.#start();
        return;
      }
      if (!next && !this.#isClosing) return;
      if (next) this.#waiting.splice(this.#waiting.indexOf(next), 1);
      this.#ask(idle, next);
    }
  }

  /** With no task, the thread ends. */
  #ask(thread: Thread, task?: Task): void {
    clearTimeout(thread.timer);
    thread.state = task ?? 'ending';
    thread.worker.ref();
    thread.worker.postMessage(task?.question ?? null);
  }

  #start(): void {
    const library = createRequire(import.meta.url).resolve('better-sqlite3');
    const worker = new Worker(`(${answerQuestions.toString()})()`, {
      eval: true,
      execArgv: [],
      workerData: { ...this.#setup, library } satisfies ThreadSetup,
      resourceLimits: { maxYoungGenerationSizeMb: 2 },
    });
    const thread: Thread = { worker, state: 'starting' };
    this.#threads.add(thread);
    worker.on('message', (answer: Answer) => {
      if (typeof thread.state === 'object') thread.state.resolve(answer);
      thread.state = 'idle';
      thread.timer = setTimeout(() => this.#ask(thread), idleMs).unref();
      worker.unref();
      this.#handOut();
    });
    worker.on('error', (error) => {
      const { state } = thread;
      clearTimeout(thread.timer);
      thread.state = 'ending';
      if (typeof state === 'object') state.reject(error);
      if (state === 'starting') for (const task of this.#waiting.splice(0)) task.reject(error);
    });
    worker.on('exit', () => {
      this.#threads.delete(thread);
      this.#handOut();
    });
  }
}
