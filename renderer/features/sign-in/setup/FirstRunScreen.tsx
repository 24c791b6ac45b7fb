import {
  ArchiveRestore,
  ChevronRight,
  Hospital,
  Monitor,
  Server,
  type LucideIcon,
} from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Button as AriaButton } from 'react-aria-components';
import { desktop } from '#contract/hosting/desktop';
import { t, useCall, useConsoleState } from '#renderer/core';
import { RestoreFromFile } from '#renderer/features/platform/companies';
import { Gate, Stack, Text } from '#renderer/ui';
import { ConnectForm } from './ConnectForm.tsx';
import styles from './FirstRunScreen.module.css';
import { SetUpForm } from './SetUpForm.tsx';

type Way = 'local' | 'server' | 'restore' | 'demo';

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

export default function FirstRunScreen(): ReactNode {
  const call = useCall();
  const [way, setWay] = useState<Way>();
  const { allowsEmbedded } = useConsoleState();
  const back = (): void => setWay(undefined);
  if (!allowsEmbedded) return <ConnectForm />;
  if (way === 'local') return <SetUpForm onBack={back} />;
  if (way === 'server') return <ConnectForm onBack={back} />;
  return (
    <Gate title={t('firstRun.title')} summary={t('firstRun.summary')} isWide>
      <Stack gap={3}>
        <Choice way="local" icon={Monitor} onPress={() => setWay('local')} />
        <Choice way="server" icon={Server} onPress={() => setWay('server')} />
        <RestoreFromFile>
          {(choose) => <Choice way="restore" icon={ArchiveRestore} onPress={choose} />}
        </RestoreFromFile>
        <Choice way="demo" icon={Hospital} onPress={() => void call(desktop.openDemo, {})} />
      </Stack>
    </Gate>
  );
}
