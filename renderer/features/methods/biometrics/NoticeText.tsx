import type { ReactNode } from 'react';
import type { ConsentDocument } from '#contract/methods/biometrics';
import { t } from '#renderer/core';
import { Note, Stack } from '#renderer/ui';
import styles from './Biometrics.module.css';

export function NoticeText({
  language,
  version,
  text,
}: Pick<ConsentDocument, 'language' | 'version' | 'text'>): ReactNode {
  return (
    <Stack gap={1}>
      <section
        className={styles.notice}
        lang={language}
        tabIndex={0}
        aria-label={t('consent.notice')}
      >
        {text}
      </section>
      <Note>{t('consent.version', { version })}</Note>
    </Stack>
  );
}
