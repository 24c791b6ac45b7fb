import type { DesktopEvents } from '#contract/hosting/desktop';
import type { Result } from '#contract/platform/core';

/** All that the window can reach. Main checks every call against the contract. */
export interface Bridge {
  call(operation: string, input: unknown): Promise<Result<unknown>>;
  /** Returns the function that stops listening. */
  on<Name extends keyof DesktopEvents>(
    event: Name,
    listener: (payload: DesktopEvents[Name]) => void,
  ): () => void;
}

declare global {
  interface Window {
    lanyard: Bridge;
  }
}
