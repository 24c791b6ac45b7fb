import type { PcscBinding } from './binding.ts';
import { loadPcsclite } from './pcsclite-binding.ts';
import { loadSmartcard } from './smartcard-binding.ts';

export { startPcsc } from './driver.ts';

/** pcsclite loads only in the runtime that it was built for. smartcard loads in any. */
export function loadPcscBinding(): Promise<PcscBinding> {
  return loadPcsclite().catch(loadSmartcard);
}
