import { ArrowLeft, X } from 'lucide-react';
import { useCallback, useState, type ReactNode } from 'react';
import { t } from '#renderer/core';
import { Button, SidePanel } from '#renderer/ui';
import styles from './Manual.module.css';
import { ManualPage } from './ManualPage.tsx';
import { contents, type Place } from './pages.ts';

interface Props {
  /** A page and a heading, from `docs/`. */
  start: string | undefined;
  onClose: () => void;
  children?: ReactNode;
}

/** Lies over the screen that it explains, so that a half-filled form stays as it is. */
export default function Manual({ start = '', onClose, children }: Props): ReactNode {
  const [visited, setVisited] = useState(() => [new URL(start, contents)]);
  const follow = useCallback((place: Place) => setVisited((before) => [place, ...before]), []);
  return (
    <SidePanel label={t('shell.help')} onClose={onClose}>
      <div className={styles.bar}>
        <Button
          variant="quiet"
          icon={ArrowLeft}
          aria-label={t('manual.back')}
          isDisabled={visited.length === 1}
          onPress={() => setVisited(visited.slice(1))}
        />
        <Button variant="quiet" onPress={() => follow(contents)}>
          {t('manual.contents')}
        </Button>
        {children}
        <Button variant="quiet" icon={X} aria-label={t('manual.close')} onPress={onClose} />
      </div>
      <ManualPage place={visited[0] ?? contents} onFollow={follow} />
    </SidePanel>
  );
}
