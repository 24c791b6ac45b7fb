// Looks a badge up over and over, on a thread that the benchmark's own work cannot hold up.
import { once } from 'node:events';
import { setTimeout as pause } from 'node:timers/promises';
import { isMainThread, parentPort, Worker, workerData } from 'node:worker_threads';
import { badges } from '#contract/methods/badges';
import { lightClientFor } from '#tests/rigs/command.ts';

const gapMs = 10;

export function watchBadge({ url, key, known: { identifier, bitCount } }) {
  const badge = { identifier, bitCount };
  const worker = new Worker(import.meta.filename, { workerData: { url, key, badge } });
  const tell = async (isWatching) => {
    worker.postMessage(isWatching);
    return (await once(worker, 'message'))[0];
  };
  return {
    async longestWaitDuring(work) {
      await tell(true);
      await work();
      return tell(false);
    },
    stop: () => worker.terminate(),
  };
}

if (!isMainThread) {
  const call = lightClientFor(workerData.url, workerData.key);
  const lookUp = () => call(badges.lookUp, workerData.badge);
  await lookUp();
  let isWatching = false;
  parentPort.on('message', async (isWanted) => {
    isWatching = isWanted;
    if (!isWanted) return;
    parentPort.postMessage(0);
    let longest = 0;
    for (; isWatching; await pause(gapMs)) {
      const startedAt = performance.now();
      await lookUp();
      longest = Math.max(longest, performance.now() - startedAt);
    }
    parentPort.postMessage(longest);
  });
}
