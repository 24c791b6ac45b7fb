import { ArrowLeft, X } from 'lucide-react';
import { useCallback, useEffect, useState, type ReactNode } from 'react';
import { t, useConsoleState, useTransport } from '#renderer/core';
import { Alert, Button, SidePanel } from '#renderer/ui';
import styles from './Manual.module.css';
import { ManualPage } from './ManualPage.tsx';
import { contents, type Place } from './pages.ts';

interface Props {
  start: string | undefined;
  onClose: () => void;
  openShortcuts: (() => void) | undefined;
}

/** Lies over the screen that it explains, so that a half-filled form stays as it is. */
export default function Manual({ start = '', onClose, openShortcuts }: Props): ReactNode {
  const [visited, setVisited] = useState(() => [new URL(start, contents)]);
  const follow = useCallback((place: Place) => setVisited((before) => [place, ...before]), []);
  const { language } = useConsoleState();
  // Whoever taps a badge must see what it has done.
  const transport = useTransport();
  useEffect(() => transport.on('tap', onClose), [transport, onClose]);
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
        {openShortcuts && (
          <Button
            variant="quiet"
            onPress={() => {
              onClose();
              openShortcuts();
            }}
          >
            {t('help.title')}
          </Button>
        )}
        <Button variant="quiet" icon={X} aria-label={t('manual.close')} onPress={onClose} />
      </div>
      {language !== 'en' && <Alert tone="info">{t('manual.inEnglish')}</Alert>}
      <ManualPage place={visited[0] ?? contents} onFollow={follow} />
    </SidePanel>
  );
}
