import { useState, type ReactNode } from 'react';
import { deferred, isDialogOpen, useShortcut } from '#renderer/core';

const Manual = deferred(() => import('./Manual.tsx'));

/** F1 or `open` shows the manual at `start`, which is a page and a heading from `docs/`. */
export function useManual(
  start: string | undefined,
  openShortcuts?: () => void,
): { open: () => void; manual: ReactNode } {
  const [shown, setShown] = useState<{ isOverDialog: boolean }>();
  const open = (): void => setShown(shown ?? { isOverDialog: isDialogOpen() });
  useShortcut('F1', open);
  const manual = shown && (
    <Manual
      start={start}
      onClose={() => setShown(undefined)}
      // Leaving the screen would throw away what has been typed in the dialog.
      openShortcuts={shown.isOverDialog ? undefined : openShortcuts}
    />
  );
  return { open, manual };
}
