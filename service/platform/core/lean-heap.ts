import { setFlagsFromString } from 'node:v8';

/**
 * On a machine with much memory, V8 lets garbage pile up to several times what is in use, and an
 * import makes a lot of it. This has it collect sooner, for a little more time.
 */
export function keepHeapLean(): void {
  setFlagsFromString('--semi-space-growth-factor=1');
  setFlagsFromString('--heap-growing-percent=30');
}
