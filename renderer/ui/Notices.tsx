import { atom, getDefaultStore, useAtomValue } from 'jotai';
import { X } from 'lucide-react';
import { useEffect, type ReactNode } from 'react';
import { failureOf } from '#contract/platform/core';
import { t } from '#renderer/core';
import { Button } from './Button.tsx';
import styles from './Notices.module.css';
import { Alert } from './Status.tsx';

interface Notice {
  tone: 'good' | 'caution' | 'bad';
  text: string;
}

const noticesAtom = atom<Notice[]>([]);
const successLastsMs = 5000;
const mostShown = 3;

function dismiss(isGone: (notice: Notice) => boolean): void {
  getDefaultStore().set(noticesAtom, (notices) => notices.filter((notice) => !isGone(notice)));
}

/** Success fades. Anything else stays until it is dismissed. */
export function notify(tone: Notice['tone'], text: string): void {
  const notice = { tone, text };
  // A pile of successes would cover the buttons, and only the newest is news.
  const stays = (other: Notice): boolean =>
    other.text !== text && !(tone === 'good' && other.tone === 'good');
  getDefaultStore().set(noticesAtom, (notices) =>
    [...notices.filter(stays), notice].slice(-mostShown),
  );
  if (tone === 'good') setTimeout(() => dismiss((shown) => shown === notice), successLastsMs);
}

export function notifyFailure(error: unknown): void {
  notify('bad', failureOf(error).message);
}

export function notifyStrayTap(): void {
  notify('caution', t('readers.strayTap'));
}

/** An earlier success would contradict a form's error, and can cover it. */
export function clearSuccesses(): void {
  dismiss(({ tone }) => tone === 'good');
}

export function clearNotices(): void {
  dismiss(() => true);
}

/** Notices name people, so they go when the screen passes to someone else. */
export function Notices(): ReactNode {
  const notices = useAtomValue(noticesAtom);
  useEffect(() => clearNotices, []);
  return (
    <section
      className={styles.notices}
      aria-label={t('common.notices')}
      aria-live="polite"
      data-react-aria-top-layer
    >
      {notices.map((notice) => (
        <Alert
          key={notice.text}
          tone={notice.tone}
          action={
            <Button
              variant="quiet"
              isSmall
              icon={X}
              aria-label={t('common.dismiss')}
              onPress={() => dismiss((shown) => shown === notice)}
            />
          }
        >
          {notice.text}
        </Alert>
      ))}
    </section>
  );
}
