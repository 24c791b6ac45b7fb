// Text that is not Unicode does not say its code page, and only a person can tell a right name from a wrong one.
import type { ReactNode } from 'react';
import { t } from '#renderer/core';
import { Card, Form, PageActions, RadioList, TwoLines, useForm } from '#renderer/ui';

const usual = 'windows-1252';
const others = ['macintosh', 'windows-1250', 'windows-1251', 'windows-1254'] as const;

/** Undefined for a workbook, for Unicode and for text with no accents. */
export function readingsOf(bytes: Uint8Array) {
  const accents = bytes.includes(0) ? [] : new TextDecoder().decode(bytes).match(/\P{ASCII}/gu);
  if (!accents || accents.filter((letter) => letter === '\ufffd').length * 2 <= accents.length)
    return undefined;
  return ([usual, ...others] as const).map((encoding) => {
    const text = new TextDecoder(encoding).decode(bytes);
    // No word of a file that has passwords is shown, only its accents.
    const shown = /passw|pwd/i.test(text) ? /\P{ASCII}/gu : /[A-Za-z]{0,12}(\P{ASCII}[A-Za-z]*)+/gu;
    const words = text.matchAll(shown).take(200);
    const sample = [...new Set(words.map(([word]) => word.slice(0, 24)))].slice(0, 6).join(' · ');
    return { encoding, sample };
  });
}

interface ChooseEncodingProps {
  file: File;
  readings: NonNullable<ReturnType<typeof readingsOf>>;
  onChosen: (file?: File) => void;
}

export function ChooseEncoding({ file, readings, onChosen }: ChooseEncodingProps): ReactNode {
  const form = useForm({
    initial: { encoding: usual },
    async submit({ encoding }) {
      const text = new TextDecoder(encoding).decode(await file.arrayBuffer());
      // The service reads the usual one itself, and finds the rows that are in another.
      onChosen(encoding === usual ? file : new File([text], file.name));
    },
  });
  const options = readings.map(({ encoding: value, sample: label }) => {
    const content = <TwoLines note={t(`imports.encodings.${value}`)}>{label}</TwoLines>;
    return { value, label, content };
  });
  const actions = (
    <PageActions form={form} action={t('imports.next')} onCancel={() => onChosen()} />
  );
  return (
    <Form form={form} actions={actions}>
      <Card title={t('imports.noEncoding', { name: file.name })}>
        <RadioList label={t('imports.spelling')} options={options} {...form.field('encoding')} />
      </Card>
    </Form>
  );
}
