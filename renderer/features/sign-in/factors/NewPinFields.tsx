import type { ReactNode } from 'react';
import { message } from '#contract/platform/core';
import { pinProblem } from '#contract/sign-in/factors';
import { t } from '#renderer/core';
import { Columns, TextField, type FormHandle } from '#renderer/ui';
import { mismatch } from './PasswordGuide.tsx';
import { loadedWordLists, useWordLists } from './word-lists.ts';

interface NewPin {
  newPin: string;
  pinAgain: string;
}

export function newPinProblems(
  { newPin, pinAgain }: NewPin,
  pinLength: number,
): Record<keyof NewPin, string | undefined> {
  const isCommon = loadedWordLists()?.commonPins.has(newPin);
  return {
    newPin:
      pinProblem(newPin, pinLength) ?? (isCommon ? message('fields', 'pinGuessable') : undefined),
    pinAgain: mismatch(newPin, pinAgain),
  };
}

export function NewPinFields({
  form,
  pinLength,
  autoFocus,
}: {
  form: Pick<FormHandle<NewPin>, 'field'>;
  pinLength: number;
  autoFocus: boolean;
}): ReactNode {
  useWordLists(form.field('newPin').value);
  const hidden = { type: 'password', inputMode: 'numeric' } as const;
  return (
    <Columns>
      <TextField
        {...form.field('newPin')}
        {...hidden}
        label={t('factors.newPin')}
        hint={t('factors.pinHint', { digits: pinLength })}
        autoFocus={autoFocus}
      />
      <TextField {...form.field('pinAgain')} {...hidden} label={t('factors.pinAgain')} />
    </Columns>
  );
}
