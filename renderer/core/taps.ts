import { useSetAtom } from 'jotai';
import { useEffect, useEffectEvent } from 'react';
import { desktop } from '#contract/hosting/desktop';
import { createBurstDetector, type Tap } from '#contract/methods/readers';
import { readersAtom, useConsoleState } from './console-state.ts';
import { callerFor, useTransport, type Transport } from './transport.ts';
import { hasUnsavedWork } from './unsaved-work.ts';

interface Listener {
  hear(tap: Tap): void;
  /** Hears a tap only when nothing else wants it and the operator is not in a form. */
  isFallback: boolean;
  /** Hears a tap before a fallback does, even in a form, and after every other listener. */
  isBeneath: boolean;
}

const listeners: Listener[] = [];

/** A password manager types a PIN as fast as a reader types. Readers' numbers are longer than this. */
const longestTypedPin = 7;

export const isDialogOpen = (): boolean =>
  document.querySelector('[role=dialog], [role=alertdialog]') !== null;

function isInForm(): boolean {
  const dialog = document.querySelector('[role=dialog]:not([data-read-only]), [role=alertdialog]');
  return dialog !== null || hasUnsavedWork() || Boolean(document.activeElement?.closest('form'));
}

const fallbackListener = (): Listener | undefined =>
  isInForm() ? undefined : listeners.findLast(({ isFallback }) => isFallback);

/** One tap has one meaning, so it goes to one listener: the newest. */
function currentListener(): Listener | undefined {
  return (
    listeners.findLast(({ isFallback, isBeneath }) => !isFallback && !isBeneath) ??
    listeners.findLast(({ isBeneath }) => isBeneath) ??
    fallbackListener()
  );
}

/** For a listener that finds a tap is not its own. Says whether the operator has a use for such taps. */
export function passTapOn(tap: Tap): boolean {
  fallbackListener()?.hear(tap);
  return listeners.some(({ isFallback }) => isFallback);
}

const keptTapMs = 2000;
let kept: Tap | undefined;

/** The next listener to start hears it, so that whoever brings up a new screen need not tap twice. */
export function keepTapForNextScreen(tap: Tap): void {
  kept = tap;
  setTimeout(() => (kept = undefined), keptTapMs);
}

export function useTaps(
  onTap: (tap: Tap) => void,
  { isEnabled = true, isFallback = false, isBeneath = false } = {},
): void {
  const hear = useEffectEvent(onTap);
  useEffect(() => {
    if (!isEnabled) return undefined;
    const listener: Listener = { hear: (tap) => hear(tap), isFallback, isBeneath };
    listeners.push(listener);
    if (kept) listener.hear(kept);
    kept = undefined;
    return () => void listeners.splice(listeners.indexOf(listener), 1);
  }, [isEnabled, isFallback, isBeneath]);
}

/** Sets a field's value in a way that React notices. */
function restore(field: HTMLInputElement, value: string): void {
  Reflect.set(HTMLInputElement.prototype, 'value', value, field);
  field.dispatchEvent(new Event('input', { bubbles: true }));
}

/** A keyboard-style reader's keys are never held back. They are taken out of the field afterwards. */
function listenForTypedBadges(transport: Transport, onStrayTap: () => void): () => void {
  const detect = createBurstDetector();
  let before: { field: HTMLInputElement; value: string } | undefined;

  const onKeyDown = (event: KeyboardEvent): void => {
    const verdict = detect(event.repeat ? '' : event.code, event.timeStamp);
    const field = event.target instanceof HTMLInputElement ? event.target : undefined;
    if (verdict.kind === 'started') before = field && { field, value: field.value };
    if (verdict.kind !== 'finished' || field?.dataset.takesCode) return;
    if (
      field?.type === 'password' &&
      /^\d+$/.test(verdict.text) &&
      verdict.text.length <= longestTypedPin
    )
      return;

    event.preventDefault();
    event.stopPropagation();
    const isWanted = currentListener() !== undefined;
    if (!isWanted && field?.dataset.takesBadge) return;
    if (before) restore(before.field, before.value);
    if (isWanted) void transport.call(desktop.readerTyped.name, { text: verdict.text });
    else onStrayTap();
  };
  window.addEventListener('keydown', onKeyDown, { capture: true });
  return () => window.removeEventListener('keydown', onKeyDown, { capture: true });
}

/**
 * Starts the readers, and delivers their taps for as long as the calling screen is shown.
 * `onStrayTap` hears of a keyboard-style tap that was kept out of a form.
 */
export function useTapDelivery(onStrayTap: () => void): void {
  const transport = useTransport();
  const setReaders = useSetAtom(readersAtom);
  const { isHosted } = useConsoleState();
  useEffect(() => {
    if (isHosted) return undefined;
    // After the screen has been drawn, so that starting the reader host does not delay it.
    const idle = requestIdleCallback(
      () => void callerFor(transport)(desktop.readers, {}).then(setReaders),
      { timeout: 300 },
    );
    const stops = [
      transport.on('tap', (tap) => currentListener()?.hear(tap)),
      listenForTypedBadges(transport, onStrayTap),
    ];
    return () => {
      cancelIdleCallback(idle);
      for (const stop of stops) stop();
    };
  }, [isHosted, transport, setReaders, onStrayTap]);
}
