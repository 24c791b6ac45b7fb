import type { ReactNode } from 'react';
import type { SignIn } from '#contract/access/sign-in-log';
import { formatNumber, formatTime, t } from '#renderer/core';
import { Button, Details, Dialog, Row, Stack } from '#renderer/ui';
import { applicationOf, deviceOf, factorsOf, reasonOf, Result } from './describe.tsx';

interface SignInDialogProps {
  signIn: SignIn;
  onFilter: (filters: Record<string, string>) => void;
  onClose: () => void;
}

export function SignInDialog({ signIn, onFilter, onClose }: SignInDialogProps): ReactNode {
  const { uniqueUserId, person, applicationId, address } = signIn;
  const application = applicationOf(signIn);
  const items: [string, ReactNode][] = [
    [t('signInLog.result'), <Result key="result" signIn={signIn} />],
    [t('audit.reason'), reasonOf(signIn)],
    [t('audit.time'), formatTime(signIn.at, 'second')],
    [t('signInLog.person'), person ?? t('signInLog.nobody')],
    [t('signInLog.actingFor'), signIn.actingFor],
    [t('signInLog.factors'), factorsOf(signIn)],
    [t('signInLog.decidedBy'), signIn.decidedBy],
    [t('signInLog.address'), address],
    [t('signInLog.callerAddress'), signIn.callerAddress],
    [t('signInLog.station'), signIn.station],
    [t('signInLog.device'), deviceOf(signIn)],
    [t('signInLog.userAgent'), signIn.userAgent],
    [t('audit.record'), formatNumber(signIn.sequence)],
  ];
  const more = (
    kind: 'person' | 'application' | 'address',
    value: string | null,
    name = '',
  ): ReactNode =>
    value && (
      <Button isSmall onPress={() => onFilter({ [kind]: value, [`${kind}Name`]: name })}>
        {t(`signInLog.same.${kind}`)}
      </Button>
    );
  return (
    <Dialog title={t('signInLog.dialog', { application })} onClose={onClose} isWide>
      <Stack>
        <Details items={items.filter(([, value]) => Boolean(value))} />
        <Row justify="between">
          <Row>
            {more('person', uniqueUserId, person ?? '')}
            {more('application', applicationId, application)}
            {more('address', address?.replace(/^::ffff:(?=\d+\.)/, '') ?? null)}
          </Row>
          <Button variant="primary" onPress={onClose}>
            {t('common.close')}
          </Button>
        </Row>
      </Stack>
    </Dialog>
  );
}
