import type { ReactNode } from 'react';
import {
  hardwareTokens,
  type FileHints,
  type SecretEncoding,
  type TokenType,
} from '#contract/methods/hardware-tokens';
import { t, useWrite } from '#renderer/core';
import { Columns, FormDialog, notify, SelectField, TextField, useForm } from '#renderer/ui';
import { algorithmOptions, digitOptions, encodingOptions, typeOptions } from './options.ts';

const initial = {
  ...{ serial: '', secret: '', publicId: '', privateId: '', manufacturer: '', model: '' },
  ...{ digits: 6, period: '30', counter: '0' },
  type: 'totp' as TokenType,
  encoding: '' as SecretEncoding | '',
  algorithm: 'SHA1' as NonNullable<FileHints['algorithm']>,
};

/** The service says what is wrong with anything that is not a whole number. */
const whole = (typed: string): number => (/^\s*\d{1,15}\s*$/.test(typed) ? Number(typed) : -1);

export function AddTokenDialog({ onClose }: { onClose: () => void }): ReactNode {
  const write = useWrite();
  const form = useForm({
    initial,
    // Some secrets are both hex and Base32, so neither is chosen beforehand.
    check: ({ type, encoding }) => ({
      encoding: type === 'yubico' || encoding ? undefined : t('tokens.add.encodingNeeded'),
    }),
    async submit({ period, counter, encoding, ...fields }) {
      const { serial } = await write(hardwareTokens.add, {
        ...fields,
        encoding: encoding || undefined,
        period: whole(period),
        counter: whole(counter),
      });
      notify('good', t('tokens.add.done', { serial }));
      onClose();
    },
  });
  const { type } = form.values;
  const step = type === 'totp' ? 'period' : 'counter';
  const optional = t('common.optional');

  return (
    <FormDialog
      title={t('tokens.add.title')}
      form={form}
      action={t('tokens.add.submit')}
      onClose={onClose}
      isWide
    >
      <Columns>
        <TextField {...form.field('serial')} label={t('tokens.add.serial')} takesBadge autoFocus />
        <SelectField {...form.field('type')} label={t('tokens.type')} options={typeOptions} />
      </Columns>
      <TextField
        {...form.field('secret')}
        label={t(type === 'yubico' ? 'tokens.add.aesKey' : 'tokens.add.secret')}
        type="password"
      />
      <Columns>
        {type === 'yubico' ? (
          <>
            <TextField {...form.field('publicId')} label={t('tokens.add.publicId')} />
            <TextField
              {...form.field('privateId')}
              label={t('tokens.add.privateId')}
              type="password"
            />
          </>
        ) : (
          <>
            <SelectField
              {...form.field('encoding')}
              label={t('tokens.add.encoding')}
              placeholder={t('tokens.add.choose')}
              options={encodingOptions}
            />
            <SelectField
              {...form.field('algorithm')}
              label={t('tokens.add.algorithm')}
              options={algorithmOptions}
            />
            <SelectField
              {...form.field('digits')}
              label={t('tokens.add.digits')}
              options={digitOptions}
            />
            <TextField {...form.field(step)} label={t(`tokens.add.${step}`)} inputMode="numeric" />
          </>
        )}
        <TextField
          {...form.field('manufacturer')}
          label={t('tokens.add.manufacturer')}
          hint={optional}
        />
        <TextField {...form.field('model')} label={t('tokens.add.model')} hint={optional} />
      </Columns>
    </FormDialog>
  );
}
