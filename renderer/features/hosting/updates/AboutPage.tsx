import type { ReactNode } from 'react';
import { desktop } from '#contract/hosting/desktop';
import { t, useConsoleState, useOperation } from '#renderer/core';
import { Card, Details, Loaded, Page, Text } from '#renderer/ui';
import { ManagedCard } from './ManagedCard.tsx';
import { SupportBundleButton } from './SupportBundleButton.tsx';
import { UpdatesCard } from './UpdatesCard.tsx';

export default function AboutPage(): ReactNode {
  const { serverAddress, profileFolder } = useConsoleState();
  // Whoever is editing the managed settings sees them take hold.
  const query = useOperation(desktop.about, {}, { everyMs: 3000 });
  return (
    <Page title={t('about.title')} actions={<SupportBundleButton />} isNarrow>
      <Loaded query={query}>
        {(about) => (
          <>
            <Card title={t('about.console')}>
              <Details
                items={[
                  [t('about.version'), about.version],
                  [t('about.installer'), t(`about.installers.${about.installer}`)],
                  [t('about.service'), serverAddress ?? t('about.embedded')],
                  [t('startUp.profileFolder'), profileFolder],
                  [t('about.system'), about.system],
                  [t('about.runtime'), about.runtime],
                  [t('about.licence'), t('about.notices', { folder: about.noticesFolder })],
                ]}
              />
            </Card>
            <UpdatesCard />
            <ManagedCard management={about.management} />
            <Card title={t('support.title')}>
              <Text muted>{t('support.explanation')}</Text>
            </Card>
          </>
        )}
      </Loaded>
    </Page>
  );
}
