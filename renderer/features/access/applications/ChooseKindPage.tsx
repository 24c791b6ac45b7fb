import type { ReactNode } from 'react';
import { Link } from 'react-router-dom';
import { applicationKind } from '#contract/access/applications';
import { t } from '#renderer/core';
import { Card, Page, TwoLines } from '#renderer/ui';
import styles from './Application.module.css';
import type { Kinds } from './kind.ts';
import { addApplicationPath } from './path.ts';

export default function ChooseKindPage({ kinds }: { kinds: Kinds }): ReactNode {
  const templates = applicationKind.options
    .flatMap((kind) => (kinds[kind].templates ?? []).map(({ name }) => ({ kind, name })))
    .sort((first, second) => first.name.localeCompare(second.name));
  return (
    <Page title={t('applications.add')} summary={t('applications.addHint')}>
      <Card title={t('applications.byKind')}>
        <div className={styles.tiles}>
          {applicationKind.options.map((kind) => {
            const Icon = kinds[kind].icon;
            return (
              <Link key={kind} to={addApplicationPath(kind)}>
                <Icon className={styles.icon} aria-hidden />
                <TwoLines strong note={t(`applications.kinds.${kind}.hint`)}>
                  {t(`applications.kinds.${kind}.name`)}
                </TwoLines>
              </Link>
            );
          })}
        </div>
      </Card>
      <Card title={t('applications.byTemplate')}>
        <div className={styles.tiles} data-small>
          {templates.map(({ kind, name }) => (
            <Link
              key={kind + name}
              to={`${addApplicationPath(kind)}?template=${encodeURIComponent(name)}`}
            >
              <span className={styles.icon} data-initial={name[0]} aria-hidden />
              <TwoLines strong note={t(`applications.kinds.${kind}.name`)}>
                {name}
              </TwoLines>
            </Link>
          ))}
        </div>
      </Card>
    </Page>
  );
}
