import { useState, type ReactNode } from 'react';
import { epcs, type Facility } from '#contract/epcs';
import { t, useMay, useWrite } from '#renderer/core';
import { Button, Card, Details, FormDialog, Text, useForm, type Closable } from '#renderer/ui';
import { RowsField } from '../RowsField.tsx';

function FacilitiesDialog({
  facilities,
  onClose,
}: Closable<{ facilities: Facility[] }>): ReactNode {
  const write = useWrite();
  const form = useForm({
    initial: { facilities: facilities.length > 0 ? facilities : [{ name: '', deaNumber: '' }] },
    submit: (values) => write(epcs.saveSettings, values).then(onClose),
  });
  return (
    <FormDialog title={t('epcs.fields.facilities')} form={form} onClose={onClose} isWide>
      <p>{t('epcs.facilities.warning')}</p>
      <RowsField
        {...form.field('facilities')}
        form={form}
        label={t('epcs.facilities.one')}
        addLabel={t('epcs.facilities.add')}
        columns={{
          name: { label: t('epcs.facilities.name') },
          deaNumber: { label: t('roster.deaNumber') },
        }}
      />
    </FormDialog>
  );
}

export function FacilitiesCard({ facilities }: { facilities: Facility[] }): ReactNode {
  const [isEditing, setEditing] = useState(false);
  const edit = useMay()(epcs.saveSettings) && (
    <Button isSmall onPress={() => setEditing(true)}>
      {t('common.edit')}
    </Button>
  );
  return (
    <Card title={t('epcs.fields.facilities')} actions={edit}>
      {facilities.length > 0 ? (
        <Details items={facilities.map(({ name, deaNumber }) => [deaNumber, name])} />
      ) : (
        <Text muted>{t('epcs.facilities.none')}</Text>
      )}
      {isEditing && <FacilitiesDialog facilities={facilities} onClose={() => setEditing(false)} />}
    </Card>
  );
}
