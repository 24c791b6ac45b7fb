import { ChevronRight, Hospital, Monitor, Server, type LucideIcon } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Button as AriaButton } from 'react-aria-components';
import { desktop } from '../../../contract/desktop/index.ts';
import { t, useCall } from '../../core/index.ts';
import { Form, Gate, Stack, Text, TextField, useForm } from '../../ui/index.ts';
import styles from './FirstRunScreen.module.css';
import { SetUpForm } from './SetUpForm.tsx';
import { StepActions } from './StepActions.tsx';

type Way = 'local' | 'server' | 'demo';

function Choice({
  way,
  icon: Icon,
  onPress,
}: {
  way: Way;
  icon: LucideIcon;
  onPress: () => void;
}): ReactNode {
  return (
    <AriaButton className={styles.choice} onPress={onPress}>
      <Icon size={20} aria-hidden />
      <span>
        <Text strong>{t(`firstRun.${way}.title`)}</Text>
        <Text muted>{t(`firstRun.${way}.choice`)}</Text>
      </span>
      <ChevronRight size={16} aria-hidden />
    </AriaButton>
  );
}

function ConnectForm({ onBack }: { onBack: () => void }): ReactNode {
  const call = useCall();
  const form = useForm({
    initial: { address: '' },
    submit: (input) => call(desktop.connect, input),
  });
  const actions = (
    <StepActions action={t('firstRun.server.action')} isPending={form.isPending} onBack={onBack} />
  );
  return (
    <Gate title={t('firstRun.server.title')} summary={t('firstRun.server.summary')}>
      <Form form={form} actions={actions}>
        <TextField
          {...form.field('address')}
          label={t('firstRun.server.address')}
          hint={t('firstRun.server.addressHint')}
          autoFocus
        />
      </Form>
    </Gate>
  );
}

export function FirstRunScreen(): ReactNode {
  const call = useCall();
  const [way, setWay] = useState<Way>();
  const back = (): void => setWay(undefined);
  if (way === 'local') return <SetUpForm onBack={back} />;
  if (way === 'server') return <ConnectForm onBack={back} />;
  return (
    <Gate title={t('firstRun.title')} summary={t('firstRun.summary')} isWide>
      <Stack gap={3}>
        <Choice way="local" icon={Monitor} onPress={() => setWay('local')} />
        <Choice way="server" icon={Server} onPress={() => setWay('server')} />
        <Choice way="demo" icon={Hospital} onPress={() => void call(desktop.openDemo, {})} />
      </Stack>
    </Gate>
  );
}
