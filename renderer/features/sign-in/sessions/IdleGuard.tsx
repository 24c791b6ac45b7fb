import { useQueryClient } from '@tanstack/react-query';
import { useEffect, useEffectEvent, useState, type ReactNode } from 'react';
import { desktop } from '#contract/hosting/desktop';
import { idleCountdownSeconds } from '#contract/platform/companies';
import { sessions } from '#contract/sign-in/sessions';
import { keyOf, t, useCall, useOperation, useRaisedConsole, useTransport } from '#renderer/core';
import { Button, Dialog, notifyFailure, Row, Stack } from '#renderer/ui';

const reportEveryMs = 10_000;
const inputEvents = ['pointerdown', 'keydown', 'wheel'] as const;

/** Tells the service when a person is at work. The console's own reading never counts as that. */
function useActivityReports(report: () => void, isEnabled: boolean): void {
  const transport = useTransport();
  const onActivity = useEffectEvent(report);
  useEffect(() => {
    if (!isEnabled) return undefined;
    let reportedAt = -Infinity;
    const notice = (): void => {
      if (performance.now() - reportedAt < reportEveryMs) return;
      reportedAt = performance.now();
      onActivity();
    };
    const stop = new AbortController();
    const options = { capture: true, passive: true, signal: stop.signal };
    for (const name of inputEvents) window.addEventListener(name, notice, options);
    stop.signal.addEventListener('abort', transport.on('tap', notice));
    return () => stop.abort();
  }, [transport, isEnabled]);
}

/** The clock, which is read again only from `from` on, and then each second. */
function useNowFrom(from: number): number {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    if (from === Infinity) return undefined;
    // A timer stands still while the computer sleeps, so a long wait is taken in short ones.
    const wait = now < from ? Math.min(from - now, reportEveryMs) : 1000;
    const timer = setTimeout(() => setNow(Date.now()), wait);
    return () => clearTimeout(timer);
  }, [from, now]);
  return now;
}

/** Warns before the service ends an idle session. The service keeps the time, and does the ending. */
export function IdleGuard(): ReactNode {
  const call = useCall();
  const client = useQueryClient();
  const { data, dataUpdatedAt, refetch } = useOperation(sessions.idleness, {});
  const warningAt = data ? dataUpdatedAt + data.secondsUntilWarning * 1000 : Infinity;
  const now = Math.max(useNowFrom(warningAt), dataUpdatedAt);
  const isDue = now >= warningAt;
  // A write may have counted as activity since, so the service is asked before anyone is warned.
  const isWarning = isDue && dataUpdatedAt >= warningAt;
  const secondsLeft = Math.max(0, Math.ceil(idleCountdownSeconds - (now - warningAt) / 1000));
  const isOver = secondsLeft === 0;
  useEffect(() => {
    if (isDue && (!isWarning || isOver)) void refetch();
  }, [isDue, isWarning, isOver, refetch]);

  const stay = async (): Promise<void> => {
    client.setQueryData(keyOf(sessions.idleness, {}), await call(sessions.keepAlive, {}));
  };
  useActivityReports(() => void stay().catch(() => undefined), !isWarning);
  useRaisedConsole(isWarning, { takesFocus: true });
  if (!isWarning) return null;

  const keep = (): void => void stay().catch(notifyFailure);
  return (
    <Dialog title={t('idle.title')} onClose={keep} isAlert>
      <Stack>
        <p role="timer">{t('idle.body', { count: secondsLeft })}</p>
        <Row justify="end">
          <Button onPress={() => void call(desktop.signOut, {})}>{t('idle.leave')}</Button>
          <Button variant="primary" onPress={keep} autoFocus>
            {t('idle.stay')}
          </Button>
        </Row>
      </Stack>
    </Dialog>
  );
}
