import { useEffect, useEffectEvent, type ReactNode } from 'react';
import { createPortal } from 'react-dom';
import { desktop } from '#contract/hosting/desktop';
import { t, useCall } from '#renderer/core';
import { notify, notifyFailure } from './Notices.tsx';
import styles from './Printed.module.css';

interface SaveAsPdfProps {
  fileName: string;
  onEnd: (isSaved: boolean) => void;
  children: ReactNode;
}

const onPaper = (children: ReactNode): ReactNode =>
  createPortal(<article className={styles.printed}>{children}</article>, document.body);

/** Shows nothing. While it is rendered, its children are all that the window prints. */
export function SaveAsPdf({ fileName, onEnd, children }: SaveAsPdfProps): ReactNode {
  const call = useCall();
  const save = useEffectEvent(async () => {
    await document.fonts.ready;
    const path = await call(desktop.savePdf, { fileName }).catch(notifyFailure);
    if (path) notify('good', t('exports.saved', { path }));
    onEnd(!!path);
  });
  useEffect(() => void save(), []);
  return onPaper(children);
}

/** Likewise, through the system's print dialog. */
export function Print({ onEnd, children }: { onEnd: () => void; children: ReactNode }): ReactNode {
  const end = useEffectEvent(onEnd);
  useEffect(() => {
    const listening = new AbortController();
    window.addEventListener('afterprint', () => end(), { signal: listening.signal });
    window.print();
    return () => listening.abort();
  }, []);
  return onPaper(children);
}
