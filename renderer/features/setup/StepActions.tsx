import type { ReactNode } from 'react';
import { t } from '../../core/index.ts';
import { Button, Row } from '../../ui/index.ts';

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
