import { Building2 } from 'lucide-react';
import { useEffect, useState, type ReactNode } from 'react';
import type { OfferedProvider } from '#contract/access/identity-providers';
import { desktop } from '#contract/hosting/desktop';
import { t, useCall, useConsoleState } from '#renderer/core';
import { Button, Prompt, Stack } from '#renderer/ui';

/** Shown while the browser is at a provider. Leaving it gives the authentication request up. */
export function ProviderWait({ name }: { name: string }): ReactNode {
  const call = useCall();
  const { isHosted } = useConsoleState();
  const [cancel] = useState(
    () => (): void => void call(desktop.cancelProvider, {}).catch(() => undefined),
  );
  useEffect(() => cancel, [cancel]);
  return (
    <Stack>
      <Prompt icon={Building2} title={t('provider.waiting', { name })}>
        {t(isHosted ? 'provider.inWindow' : 'provider.inBrowser')}
      </Prompt>
      <Button onPress={cancel}>{t('common.cancel')}</Button>
    </Stack>
  );
}

interface ProviderButtonsProps {
  providers: OfferedProvider[];
  purpose: 'signIn' | 'confirm';
  onPress: (provider: OfferedProvider) => void;
}

export function ProviderButtons({ providers, purpose, onPress }: ProviderButtonsProps): ReactNode {
  return providers.map((provider) => (
    <Button
      key={provider.providerId}
      icon={Building2}
      variant={purpose === 'confirm' ? 'primary' : 'secondary'}
      onPress={() => onPress(provider)}
    >
      {t(`provider.with.${purpose}`, { name: provider.name })}
    </Button>
  ));
}
