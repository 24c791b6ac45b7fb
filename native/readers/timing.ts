import type { Driver } from './board.ts';

export function pause(milliseconds: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/** Gives up waiting. The work itself cannot be cancelled, and may still finish. */
export function withTimeout<Value>(
  work: Promise<Value>,
  milliseconds: number,
  complaint: string,
): Promise<Value> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Error(complaint)), milliseconds);
    work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

/** Runs `step` now, and again each time that it has finished and the pause has passed. */
export function repeat(pauseMs: number, step: () => Promise<void>): Driver {
  let isStopped = false;
  let timer: NodeJS.Timeout | undefined;
  const run = async (): Promise<void> => {
    await step();
    if (!isStopped) timer = setTimeout(() => void run(), pauseMs);
  };
  void run();
  return {
    stop() {
      isStopped = true;
      clearTimeout(timer);
    },
  };
}
