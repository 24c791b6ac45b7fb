import type { ReactNode } from 'react';
import { Link } from 'react-router-dom';
import { paths } from '#contract/platform/core';
import { t } from '#renderer/core';
import { ApplicationIcon } from '#renderer/features/access/applications';
import { Page, TwoLines } from '#renderer/ui';
import styles from './Launcher.module.css';
import { webTemplates } from './templates.ts';

export default function TypesPage(): ReactNode {
  const choices = [
    { name: t('launcher.own.any'), note: t('launcher.own.anyHint'), to: paths.addOwnApplication },
    ...webTemplates.map(({ name }) => ({
      name,
      note: t('launcher.own.template'),
      to: `${paths.addOwnFromType}?type=${encodeURIComponent(name)}`,
    })),
  ];
  return (
    <Page title={t('launcher.own.add')} summary={t('launcher.own.summary')} isNarrow>
      <ul className={styles.tiles}>
        {choices.map(({ name, note, to }) => (
          <li key={to}>
            <Link to={to} className={styles.opener}>
              <ApplicationIcon application={{ applicationId: '', name, iconDigest: null }} />
              <TwoLines strong note={note}>
                {name}
              </TwoLines>
            </Link>
          </li>
        ))}
      </ul>
    </Page>
  );
}
