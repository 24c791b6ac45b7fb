import { setImmediate as nextTurn } from 'node:timers/promises';

const sliceMs = 8;

let busySince: number | undefined;

/**
 * Lets waiting requests be heard, if this thread has worked for a while without a break. Awaiting
 * something that is already there gives them no turn, so call this between the pieces of long work.
 */
export async function giveWay(): Promise<void> {
  if (busySince !== undefined && performance.now() - busySince > sliceMs) {
    busySince = undefined;
    await nextTurn();
  }
  if (busySince !== undefined) return;
  busySince = performance.now();
  void nextTurn().then(() => (busySince = undefined));
}
