import { Infinity as Endless } from 'lucide-react';
import type { ReactNode } from 'react';
import { message } from '#contract/platform/core';
import { t } from '#renderer/core';
import { Card, EmptyState, Page } from '#renderer/ui';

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
