import { useEffect, useEffectEvent, useState } from 'react';

export const pollEveryMs = 2000;

/** Calls `look` again and again, never twice at once. One that fails is simply followed by the next. */
export function usePolling(
  look: () => Promise<unknown>,
  isEnabled = true,
  everyMs = pollEveryMs,
): void {
  const lookNow = useEffectEvent(look);
  useEffect(() => {
    if (!isEnabled) return undefined;
    let timer: ReturnType<typeof setTimeout> | undefined;
    let isStopped = false;
    const round = async (): Promise<void> => {
      await lookNow().catch(() => undefined);
      if (!isStopped) timer = setTimeout(() => void round(), everyMs);
    };
    void round();
    return () => {
      isStopped = true;
      clearTimeout(timer);
    };
  }, [isEnabled, everyMs]);
}

/** The seconds that are left, and the function that starts the count. */
export function useCountdown(initial = 0): [secondsLeft: number, start: (seconds: number) => void] {
  const countFrom = (seconds: number) => ({ endsAt: Date.now() + seconds * 1000, left: seconds });
  const [count, setCount] = useState(() => countFrom(initial));
  useEffect(() => {
    if (count.left <= 0) return undefined;
    const { endsAt } = count;
    const tick = (): void =>
      setCount({ endsAt, left: Math.max(0, Math.round((endsAt - Date.now()) / 1000)) });
    const timer = setTimeout(tick, 1000);
    return () => clearTimeout(timer);
  }, [count]);
  return [count.left, (seconds) => setCount(countFrom(seconds))];
}
