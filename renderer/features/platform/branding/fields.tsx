import { X } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { FileTrigger } from 'react-aria-components';
import { largestImages, type ImageName } from '#contract/platform/branding';
import { message } from '#contract/platform/core';
import { base64Of, t } from '#renderer/core';
import { Alert, Button, Row, Stack, TextField, TwoLines, type FieldProps } from '#renderer/ui';
import styles from './Branding.module.css';

export const isColour = (text: string): boolean => /^#[0-9a-f]{6}$/i.test(text);

export function ColourField(field: FieldProps<string>): ReactNode {
  return (
    <div className={styles.colour}>
      <TextField {...field} />
      <input
        type="color"
        aria-label={t('branding.pick', { name: field.label })}
        disabled={field.isDisabled}
        value={isColour(field.value) ? field.value : '#ffffff'}
        onChange={(event) => field.onChange(event.target.value)}
      />
    </div>
  );
}

/** Returns the picture as a `data:` address, or throws the sentence that says why not. The service checks again. */
async function readPicture(file: File, name: ImageName): Promise<string> {
  const limit = largestImages[name] / 1024;
  const size = Math.ceil(file.size / 1024);
  if (size > limit) throw new Error(message('fields', 'imageTooLarge', { size, limit }));
  const content = await base64Of(file);
  const type = content.startsWith('iVBORw0KGg') ? 'png' : content.startsWith('/9j/') && 'jpeg';
  if (!type) throw new Error(message('fields', 'imageKind'));
  const bitmap = await createImageBitmap(file).catch(() => {
    throw new Error(message('fields', 'imageDamaged'));
  });
  bitmap.close();
  return `data:image/${type};base64,${content}`;
}

export function PictureField({
  name,
  label,
  value,
  onChange,
  error,
  isDisabled,
}: FieldProps<string> & { name: ImageName }): ReactNode {
  const [problem, setProblem] = useState<string>();
  const choose = (file: File | undefined): void => {
    setProblem(undefined);
    if (file)
      readPicture(file, name).then(onChange, (refused: Error) => setProblem(refused.message));
  };
  return (
    <Stack gap={2}>
      <Row justify="between">
        <Row gap={3}>
          {value && <img className={styles.thumbnail} src={value} alt="" />}
          <TwoLines strong note={t('branding.limit', { limit: largestImages[name] / 1024 })}>
            {label}
          </TwoLines>
        </Row>
        {!isDisabled && (
          <Row gap={1}>
            <FileTrigger
              acceptedFileTypes={['image/png', 'image/jpeg']}
              onSelect={(files) => choose(files?.[0])}
            >
              <Button isSmall aria-label={t('branding.chooseNamed', { name: label })}>
                {t('branding.choose')}
              </Button>
            </FileTrigger>
            {value && (
              <Button
                variant="quiet"
                isSmall
                icon={X}
                aria-label={t('branding.remove', { name: label })}
                onPress={() => onChange('')}
              />
            )}
          </Row>
        )}
      </Row>
      {(problem ?? error) && <Alert tone="bad">{problem ?? error}</Alert>}
    </Stack>
  );
}
