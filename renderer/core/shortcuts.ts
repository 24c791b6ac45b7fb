import { useEffect, useEffectEvent } from 'react';

const isMac = navigator.userAgent.includes('Mac OS');

export const shortcutLabel = (letter: string): string => `${isMac ? '⌘' : 'Ctrl+'}${letter}`;

/** A letter needs Ctrl or Cmd, so that nothing which a keyboard-style reader types can set one off. */
export function useShortcut(key: string, run: () => void): void {
  const onShortcut = useEffectEvent(run);
  useEffect(() => {
    const onKeyDown = (event: KeyboardEvent): void => {
      const isHeld = (event.ctrlKey || event.metaKey) && !event.altKey && !event.shiftKey;
      if ((key.length === 1 && !isHeld) || event.key.toUpperCase() !== key) return;
      event.preventDefault();
      onShortcut();
    };
    window.addEventListener('keydown', onKeyDown, { capture: true });
    return () => window.removeEventListener('keydown', onKeyDown, { capture: true });
  }, [key]);
}
