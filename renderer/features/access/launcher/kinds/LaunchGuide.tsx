import type { ReactNode } from 'react';
import {
  usualBridgePorts,
  type Application,
  type ApplicationSettings,
  type RpaStep,
} from '#contract/access/applications';
import { t } from '#renderer/core';
import { Card, CopyList, Details, Stack } from '#renderer/ui';
import styles from './Kinds.module.css';

function describeStep({ action, target, source, text }: RpaStep): string {
  const done = `${t(`launching.rpa.actions.${action}`)} ${target}`;
  if (action !== 'fill') return done;
  return `${done}: ${source === 'text' ? text : t(`launching.rpa.sources.${source}`)}`;
}

function guideTo(settings: ApplicationSettings): ReactNode {
  if (settings.kind === 'web' || settings.kind === 'rpa') {
    return (
      <>
        <Details items={[[t('launching.opens'), settings.url]]} />
        {settings.kind === 'rpa' && (
          <ol className={styles.steps}>
            {settings.steps.map((step, index) => (
              <li key={index}>{describeStep(step)}</li>
            ))}
          </ol>
        )}
        <p>{t('launching.guide.web', { origin: new URL(settings.url).origin })}</p>
      </>
    );
  }
  if (settings.kind === 'thickClient') {
    const given = settings.arguments.map((text, index) => <div key={index}>{text}</div>);
    const policy = JSON.stringify({ allowedPrograms: [settings.program] });
    return (
      <>
        <Details
          items={[
            [t('launching.program'), settings.program],
            [t('launching.arguments'), given.length > 0 && given],
          ]}
        />
        <p>{t('launching.guide.thickClient')}</p>
        <CopyList items={[[t('launching.guide.policy'), policy]]} />
      </>
    );
  }
  if (settings.kind !== 'bridge') return null;
  const { protocol, host, port, userName } = settings;
  return (
    <>
      <Details
        items={[
          [t('launching.protocol'), protocol.toUpperCase()],
          [t('launching.host'), host],
          [t('launching.port'), port ?? usualBridgePorts[protocol]],
          [t('launching.userName'), userName],
        ]}
      />
      <p>{t('launching.guide.bridge', { clients: t(`launching.guide.clients.${protocol}`) })}</p>
    </>
  );
}

export default function LaunchGuide({ application }: { application: Application }): ReactNode {
  return (
    <Card title={t('launching.guide.title')}>
      <Stack>{guideTo(application.settings)}</Stack>
    </Card>
  );
}
