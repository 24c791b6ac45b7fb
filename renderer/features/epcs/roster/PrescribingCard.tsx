import type { ReactNode } from 'react';
import { Link } from 'react-router-dom';
import { epcs } from '#contract/epcs';
import type { User } from '#contract/people/users';
import { message, paths } from '#contract/platform/core';
import { t, useMay, useOperation } from '#renderer/core';
import { Card, Stack, Text } from '#renderer/ui';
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
