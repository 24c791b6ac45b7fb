import type { ReactNode } from 'react';
import { QueryCache, t } from '../../core/index.ts';
import { Button, Row } from '../../ui/index.ts';
import { SupportBundleButton } from './SupportBundleButton.tsx';
import { UpdateLine } from './UpdateLine.tsx';
import { useUpdates } from './use-updates.ts';

function Offers(): ReactNode {
  const { status, check } = useUpdates();
  const hasNews = status && !['unavailable', 'off', 'waiting'].includes(status.progress.name);
  return (
    <>
      {hasNews && <UpdateLine progress={status.progress} />}
      <Row justify="center">
        <SupportBundleButton variant="quiet" />
        {check && (
          <Button isSmall variant="quiet" onPress={check}>
            {t('updates.checkOnFailure')}
          </Button>
        )}
      </Row>
    </>
  );
}

/** Nobody can sign in to reach the About page, and a server may be asking for a newer console. */
export function UpkeepOnFailure(): ReactNode {
  return (
    <QueryCache>
      <Offers />
    </QueryCache>
  );
}
