import type { ReactNode } from 'react';
import { QueryCache, t } from '#renderer/core';
import { Button, Row } from '#renderer/ui';
import { SupportBundleButton } from './SupportBundleButton.tsx';
import { UpdateLine } from './UpdateLine.tsx';
import { useUpdates } from './use-updates.ts';

function Updates(): ReactNode {
  const { status, check } = useUpdates();
  if (!status || ['unavailable', 'off'].includes(status.progress.name)) return null;
  return (
    <>
      <UpdateLine progress={status.progress} />
      {check && (
        <Row justify="end">
          <Button onPress={check}>{t('updates.checkOnFailure')}</Button>
        </Row>
      )}
    </>
  );
}

/** Nobody can sign in to reach the About page, and a server may be asking for a newer console. */
export default function SupportOnFailure({ children }: { children: ReactNode }): ReactNode {
  return (
    <QueryCache>
      <Row justify="end">{children}</Row>
      <Updates />
      <Row justify="end">
        <SupportBundleButton />
      </Row>
    </QueryCache>
  );
}
