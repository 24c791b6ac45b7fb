import { useMemo, useState, type ReactNode } from 'react';
import { Label, TextArea, TextField as AriaTextField } from 'react-aria-components';
import { addressType, policies, type Named, type Network } from '#contract/access/policies';
import { message, searchWords } from '#contract/platform/core';
import { countryName, countryOptions, t, useOperation, useWrite } from '#renderer/core';
import {
  FieldNotes,
  FormDialog,
  MultiSelectField,
  Note,
  notify,
  SearchPicker,
  TextField,
  useForm,
  type Closable,
  type FieldProps,
} from '#renderer/ui';
import fieldStyles from '../../../ui/Field.module.css';
import { idsIn, Picked } from './parts.tsx';
import styles from './Policies.module.css';

function RangesField({ label, hint, error, ...field }: FieldProps<string>): ReactNode {
  return (
    <AriaTextField
      {...field}
      className={fieldStyles.field}
      isInvalid={!!error}
      validationBehavior="aria"
    >
      <Label className={fieldStyles.label}>{label}</Label>
      <TextArea className={styles.ranges} spellCheck={false} />
      <FieldNotes hint={hint} error={error} />
    </AriaTextField>
  );
}

function CountryPicker({
  onPick,
  error,
}: {
  onPick: (country: Named) => void;
  error: string | undefined;
}): ReactNode {
  const [search, setSearch] = useState('');
  const countries = useMemo(() => countryOptions(), []);
  const wanted = searchWords(search).join(' ');
  const matching = countries.filter(({ value, label }) =>
    searchWords(`${label} ${value}`).join(' ').includes(wanted),
  );
  return (
    <SearchPicker
      label={t('policies.network.countries')}
      placeholder={t('policies.network.findCountry')}
      autoFocus={false}
      error={error}
      search={search}
      onSearch={setSearch}
      options={matching}
      whenEmpty={t('table.noMatches')}
      onPick={(id) => onPick({ id, name: countryName(id) })}
    />
  );
}

export function NetworkDialog({ network, onClose }: Closable<{ network?: Network }>): ReactNode {
  const write = useWrite();
  const hasCountries = !!useOperation(policies.networks, {}).data?.countryFile;
  const form = useForm({
    initial: {
      name: network?.name ?? '',
      ranges: network?.ranges.join('\n') ?? '',
      addressTypes: network?.addressTypes ?? [],
      countries: network?.countries.map((id) => ({ id, name: countryName(id) })) ?? [],
    },
    async submit({ ranges, countries, ...fields }) {
      await write(policies.saveNetwork, {
        ...fields,
        networkId: network?.networkId,
        ranges: ranges.split(/[\n,;\t]/).filter((range) => range.trim()),
        countries: idsIn(countries),
      });
      notify('good', t('policies.saved', fields));
      onClose();
    },
  });
  const countries = form.field('countries');
  return (
    <FormDialog
      title={network ? t('policies.network.edit', network) : t('policies.network.add')}
      form={form}
      onClose={onClose}
    >
      <TextField {...form.field('name')} label={t('policies.name')} autoFocus />
      <RangesField
        {...form.field('ranges')}
        label={t('policies.network.ranges')}
        hint={t('policies.network.rangesHint')}
      />
      <MultiSelectField
        {...form.field('addressTypes')}
        label={t('policies.network.types')}
        placeholder={t('policies.network.noTypes')}
        options={addressType.options.map((value) => ({
          value,
          label: message('addressTypes', value),
        }))}
      />
      {hasCountries ? (
        <Picked {...countries}>
          {(add) => <CountryPicker onPick={add} error={countries.error} />}
        </Picked>
      ) : (
        <Note>{t('policies.network.needsFile')}</Note>
      )}
    </FormDialog>
  );
}
