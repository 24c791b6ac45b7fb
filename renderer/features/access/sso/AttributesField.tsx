import { Plus, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { samlSource, type SamlAttribute } from '#contract/access/applications';
import { t } from '#renderer/core';
import { Alert, Button, Row, SelectField, Stack, TextField, type FieldProps } from '#renderer/ui';
import styles from './Sso.module.css';

const sourceName = (source: SamlAttribute['source']): string => t(`sso.saml.sources.${source}`);

export const sourceOption = <Source extends SamlAttribute['source']>(value: Source) => ({
  value,
  label: sourceName(value),
});

export function AttributesField({
  value: rows,
  onChange,
  error,
}: Omit<FieldProps<SamlAttribute[]>, 'label'>): ReactNode {
  const rowFor = (row: SamlAttribute, index: number): ReactNode => {
    const set = (change: Partial<SamlAttribute>): void =>
      onChange(rows.with(index, { ...row, ...change }));
    const label = t('sso.saml.attribute', { number: index + 1 });
    return (
      <div key={index} className={styles.attribute} role="group" aria-label={label}>
        <TextField label={label} value={row.name} onChange={(name) => set({ name })} />
        <SelectField
          label={t('sso.saml.holds')}
          value={row.source}
          options={samlSource.options.map(sourceOption)}
          onChange={(source) => set({ source })}
        />
        {row.source === 'fixed' && (
          <TextField
            label={t('sso.saml.fixedText')}
            value={row.value}
            onChange={(value) => set({ value })}
          />
        )}
        <Button
          variant="quiet"
          icon={X}
          aria-label={t('common.remove')}
          onPress={() => onChange(rows.toSpliced(index, 1))}
        />
      </div>
    );
  };
  return (
    <Stack gap={3}>
      {rows.map(rowFor)}
      {error && <Alert tone="bad">{error}</Alert>}
      <Row>
        <Button
          isSmall
          icon={Plus}
          onPress={() => onChange([...rows, { name: '', source: 'email', value: '' }])}
        >
          {t('sso.saml.addAttribute')}
        </Button>
      </Row>
    </Stack>
  );
}
