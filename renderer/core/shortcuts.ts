import { useEffect, useEffectEvent } from 'react';

const isMac = navigator.userAgent.includes('Mac OS');

export const shortcutLabel = (letter: string): string => `${isMac ? '⌘' : 'Ctrl+'}${letter}`;

/** Always with Ctrl or Cmd, so that nothing which a keyboard-style reader types can set one off. */
export function useShortcut(letter: string, run: () => void): void {
  const onShortcut = useEffectEvent(run);
  useEffect(() => {
    const onKeyDown = (event: KeyboardEvent): void => {
      const isHeld = (event.ctrlKey || event.metaKey) && !event.altKey && !event.shiftKey;
      if (!isHeld || event.key.toUpperCase() !== letter) return;
      event.preventDefault();
      onShortcut();
    };
    window.addEventListener('keydown', onKeyDown, { capture: true });
    return () => window.removeEventListener('keydown', onKeyDown, { capture: true });
  }, [letter]);
}
