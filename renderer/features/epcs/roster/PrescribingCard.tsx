import type { ReactNode } from 'react';
import { Link } from 'react-router-dom';
import { message, paths } from '../../../../contract/core/index.ts';
import { epcs } from '../../../../contract/epcs/index.ts';
import type { User } from '../../../../contract/users/index.ts';
import { t, useMay, useOperation } from '../../../core/index.ts';
import { Card, Stack, Text } from '../../../ui/index.ts';
import { reasonFor, StatePill } from '../own/standing.tsx';

/** On the page of someone who is on the roster, so that the help desk knows what a change may end. */
export function PrescribingCard({ user: { uniqueUserId } }: { user: User }): ReactNode {
  const mayView = useMay()(epcs.prescriber);
  const prescriber = useOperation(epcs.prescriber, mayView ? { uniqueUserId } : null).data
    ?.prescriber;
  if (!prescriber) return null;
  return (
    <Card title={message('menu', 'epcs')} actions={<StatePill state={prescriber.state} />}>
      <Stack gap={2}>
        <Text muted>
          {prescriber.state === 'active' ? t('roster.takeCare') : reasonFor(prescriber)}
        </Text>
        <Link to={paths.prescriber(uniqueUserId)}>{t('roster.toRecord')}</Link>
      </Stack>
    </Card>
  );
}
