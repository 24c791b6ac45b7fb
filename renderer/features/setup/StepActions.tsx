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
  onBack: () => void;
}): ReactNode {
  return (
    <Row justify="between">
      <Button variant="quiet" onPress={onBack}>
        {t('common.back')}
      </Button>
      <Button type="submit" variant="primary" isPending={isPending}>
        {action}
      </Button>
    </Row>
  );
}
