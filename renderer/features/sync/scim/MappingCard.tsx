import { useState, type ReactNode } from 'react';
import { fieldMapping, mappableField, scim, type FieldMapping } from '#contract/sync/scim';
import { t, useMay, useOperation, useWrite } from '#renderer/core';
import {
  Button,
  Card,
  Columns,
  Details,
  FormDialog,
  Loaded,
  notify,
  SelectField,
  useForm,
} from '#renderer/ui';

const attributes = fieldMapping.keyof().options;

const fieldName = (field: FieldMapping['emails']): string =>
  t(`scim.mapping.fields.${field ?? 'none'}`);

interface DialogProps {
  applicationId: string;
  mapping: FieldMapping;
  onClose: () => void;
}

function MappingDialog({ applicationId, mapping, onClose }: DialogProps): ReactNode {
  const write = useWrite();
  const form = useForm({
    initial: mapping,
    async submit(chosen) {
      await write(scim.saveMapping, { applicationId, mapping: chosen });
      notify('good', t('scim.mapping.saved'));
      onClose();
    },
  });
  return (
    <FormDialog title={t('scim.mapping.title')} form={form} onClose={onClose}>
      <p>{t('scim.mapping.hint')}</p>
      <Columns>
        {attributes.map((attribute) => {
          const fields =
            attribute === 'userName'
              ? fieldMapping.shape.userName.options
              : [null, ...mappableField.options];
          return (
            <SelectField
              key={attribute}
              label={attribute}
              options={fields.map((field) => ({ value: field ?? 'none', label: fieldName(field) }))}
              value={form.values[attribute] ?? 'none'}
              onChange={(field) => form.set({ [attribute]: field === 'none' ? null : field })}
            />
          );
        })}
      </Columns>
    </FormDialog>
  );
}

export function MappingCard({ applicationId }: { applicationId: string }): ReactNode {
  const query = useOperation(scim.mapping, { applicationId });
  const [isEditing, setEditing] = useState(false);
  const edit = useMay()(scim.saveMapping) && (
    <Button isSmall onPress={() => setEditing(true)}>
      {t('scim.mapping.change')}
    </Button>
  );
  return (
    <Card title={t('scim.mapping.title')} actions={edit}>
      <Loaded query={query}>
        {(mapping) => (
          <>
            <Details
              items={attributes
                .filter((name) => mapping[name])
                .map((name) => [name, fieldName(mapping[name])])}
            />
            {isEditing && (
              <MappingDialog {...{ applicationId, mapping }} onClose={() => setEditing(false)} />
            )}
          </>
        )}
      </Loaded>
    </Card>
  );
}
