import type { ReactNode } from 'react';
import {
  userColumn,
  type UserColumn,
  type UserMapping,
  type imports,
} from '#contract/people/imports';
import type { OutputOf } from '#contract/platform/core';
import type { StoredFile } from '#contract/platform/jobs';
import { t } from '#renderer/core';
import { Alert, Card, Form, PageActions, SelectField, TwoLines, useForm } from '#renderer/ui';
import styles from './Import.module.css';

export type InspectedFile = StoredFile & OutputOf<typeof imports.inspect>;

const leftOut = 'leftOut';

interface MapColumnsProps {
  file: InspectedFile;
  onMapped: (mapping: UserMapping) => Promise<void>;
  onCancel: () => void;
}

export function MapColumns({ file, onMapped, onCancel }: MapColumnsProps): ReactNode {
  const form = useForm({
    initial: { mapping: file.mapping },
    submit: ({ mapping }) => onMapped(mapping),
  });
  const { value: mapping, error } = form.field('mapping');
  const options = ([leftOut, ...userColumn.options] as const).map((value) => ({
    value,
    label: t(`imports.columns.${value}`),
  }));
  const actions = <PageActions form={form} action={t('imports.preview')} onCancel={onCancel} />;
  return (
    <Form form={form} actions={actions}>
      {file.doubts.map((doubt) => (
        <Alert key={doubt} tone="caution">
          {doubt}
        </Alert>
      ))}
      <Card title={t('imports.mapTitle', { name: file.fileName })} isFlush>
        <ul className={styles.columns}>
          {file.columns.map(({ header, examples }, index) => (
            <li key={index}>
              <TwoLines strong note={examples.join(' · ') || t('imports.emptyColumn')}>
                {header}
              </TwoLines>
              <SelectField<UserColumn | typeof leftOut>
                label={t('imports.holds', { header })}
                hidesLabel
                options={options}
                value={mapping[index] ?? leftOut}
                onChange={(value) =>
                  form.set({ mapping: mapping.with(index, value === leftOut ? null : value) })
                }
              />
            </li>
          ))}
        </ul>
      </Card>
      {error && <Alert tone="bad">{error}</Alert>}
    </Form>
  );
}
