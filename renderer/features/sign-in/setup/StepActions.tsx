import type { ReactNode } from 'react';
import { t } from '#renderer/core';
import { Button, Row } from '#renderer/ui';

export function StepActions({
  action,
  isPending,
  onBack,
}: {
  action: string;
  isPending: boolean;
  onBack: (() => void) | undefined;
}): ReactNode {
  return (
    <Row justify={onBack ? 'between' : 'end'}>
      {onBack && (
        <Button variant="quiet" onPress={onBack}>
          {t('common.back')}
        </Button>
      )}
      <Button type="submit" variant="primary" isPending={isPending}>
        {action}
      </Button>
    </Row>
  );
}
