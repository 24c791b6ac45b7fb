import type { ReactNode } from 'react';
import { hardwareTokens, type Token } from '#contract/methods/hardware-tokens';
import { t, useWrite } from '#renderer/core';
import { Columns, FormDialog, notify, TextField, useForm } from '#renderer/ui';

interface ModelDialogProps {
  /** Left out for all those that have no model. */
  chosen?: Token[] | undefined;
  count: number;
  onClose: () => void;
  onDone: () => void;
}

export function ModelDialog({ chosen, count, onClose, onDone }: ModelDialogProps): ReactNode {
  const write = useWrite();
  const form = useForm({
    initial: { manufacturer: chosen?.[0]?.manufacturer ?? '', model: chosen?.[0]?.model ?? '' },
    async submit(make) {
      const { changed } = await write(hardwareTokens.setModel, {
        ...make,
        tokenIds: chosen?.map(({ tokenId }) => tokenId),
      });
      notify('good', t('tokens.model.done', { count: changed }));
      onDone();
      onClose();
    },
  });
  return (
    <FormDialog title={t('tokens.model.title', { count })} form={form} onClose={onClose}>
      <p>{t('tokens.model.body')}</p>
      <Columns>
        <TextField
          {...form.field('manufacturer')}
          label={t('tokens.model.manufacturer')}
          autoFocus
        />
        <TextField {...form.field('model')} label={t('tokens.model.model')} />
      </Columns>
    </FormDialog>
  );
}
