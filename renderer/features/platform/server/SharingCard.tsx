import { useState, type ReactNode } from 'react';
import { server, type Sharing } from '#contract/platform/server';
import { t, useConsoleState, useWrite } from '#renderer/core';
import {
  Button,
  Card,
  ConfirmDialog,
  CopyList,
  Fingerprint,
  FormDialog,
  Pill,
  Row,
  Stack,
  Switch,
  Text,
  TextField,
  useForm,
  type Closable,
} from '#renderer/ui';

function ShareDialog({ sharing, onClose }: Closable<{ sharing: Sharing }>): ReactNode {
  const write = useWrite();
  const form = useForm({
    initial: { port: String(sharing.port), newCertificate: false },
    submit: ({ port, newCertificate }) =>
      write(server.share, { isOn: true, port: Number(port), newCertificate }).then(onClose),
  });
  const action = t(sharing.isOn ? 'common.save' : 'sharing.share');
  return (
    <FormDialog title={t('sharing.title')} action={action} form={form} onClose={onClose}>
      <p>{t('sharing.before')}</p>
      <TextField
        {...form.field('port')}
        label={t('sharing.port')}
        hint={t('sharing.portHint')}
        inputMode="numeric"
      />
      {sharing.fingerprint && (
        <Switch
          {...form.field('newCertificate')}
          label={t('sharing.newCertificate')}
          hint={t('sharing.newCertificateHint')}
        />
      )}
    </FormDialog>
  );
}

export function SharingCard({ sharing }: { sharing: Sharing }): ReactNode {
  const write = useWrite();
  const isAtThatDesk = !useConsoleState().serverAddress;
  const [asking, setAsking] = useState<'share' | 'stop'>();
  const close = (): void => setAsking(undefined);
  const { isOn, problem, addresses, fingerprint } = sharing;
  const state = !isOn ? 'neutral' : problem ? 'bad' : 'good';
  return (
    <Card
      title={t('sharing.title')}
      actions={<Pill tone={state}>{t(`sharing.states.${state}`)}</Pill>}
    >
      <Stack>
        <Text muted>{t(isOn ? 'sharing.howToPair' : 'sharing.summary')}</Text>
        {isOn && fingerprint && (
          <>
            <CopyList
              items={addresses.map((address, index) => [
                index === 0 ? t('sharing.byName') : t('sharing.byNumber', { number: index }),
                address,
              ])}
            />
            <Fingerprint value={fingerprint} />
          </>
        )}
        {isAtThatDesk && (
          <Row>
            <Button variant={isOn ? 'secondary' : 'primary'} onPress={() => setAsking('share')}>
              {t(isOn ? 'sharing.change' : 'sharing.start')}
            </Button>
            {isOn && <Button onPress={() => setAsking('stop')}>{t('sharing.stop')}</Button>}
          </Row>
        )}
      </Stack>
      {asking === 'share' && <ShareDialog sharing={sharing} onClose={close} />}
      {asking === 'stop' && (
        <ConfirmDialog
          title={t('sharing.stopTitle')}
          action={t('sharing.stop')}
          isDanger
          onClose={close}
          onConfirm={() => write(server.share, { isOn: false })}
        >
          {t('sharing.stopBody')}
        </ConfirmDialog>
      )}
    </Card>
  );
}
