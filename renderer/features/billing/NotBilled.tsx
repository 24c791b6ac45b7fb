import { Infinity as Endless } from 'lucide-react';
import type { ReactNode } from 'react';
import { message } from '../../../contract/core/index.ts';
import { t } from '../../core/index.ts';
import { Card, EmptyState, Page } from '../../ui/index.ts';

export function NotBilled(): ReactNode {
  return (
    <Page title={message('menu', 'subscription')} isNarrow>
      <Card isFlush>
        <EmptyState
          icon={Endless}
          title={t('billing.unlimited')}
          hint={message('errors', 'notBilled')}
        />
      </Card>
    </Page>
  );
}
