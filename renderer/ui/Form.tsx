import { useEffect, useRef, type ComponentProps, type ReactNode } from 'react';
import { t } from '#renderer/core';
import { Button } from './Button.tsx';
import { Row, Stack } from './Layout.tsx';
import { Alert } from './Status.tsx';
import type { FormState } from './use-form.ts';

/** `actions` come last, under any message about a failure. */
export function Form({
  form,
  actions,
  children,
}: {
  form: FormState;
  actions: ReactNode;
  children?: ReactNode;
}): ReactNode {
  const element = useRef<HTMLFormElement>(null);
  useEffect(() => {
    if (form.failure)
      element.current
        ?.querySelector<HTMLElement>('[aria-invalid=true], [data-invalid] button')
        ?.focus();
  }, [form.failure]);

  return (
    <form
      ref={element}
      noValidate
      onSubmit={(event) => {
        event.preventDefault();
        event.stopPropagation();
        void form.submit();
      }}
    >
      <Stack>
        {children}
        {form.message && <Alert tone="bad">{form.message}</Alert>}
        {actions}
      </Stack>
    </form>
  );
}

type SubmitProps = Omit<ComponentProps<typeof Button>, 'form'> & { form: FormState };

export function Submit({ form, ...button }: SubmitProps): ReactNode {
  return <Button type="submit" variant="primary" isPending={form.isPending} {...button} />;
}

interface FormActionsProps {
  form: FormState;
  action: string;
  isDanger?: boolean | undefined;
  onCancel: () => void;
}

export function FormActions({ form, action, isDanger, onCancel }: FormActionsProps): ReactNode {
  return (
    <Row justify="end">
      <Button onPress={onCancel}>{t('common.cancel')}</Button>
      <Submit form={form} variant={isDanger ? 'danger' : 'primary'}>
        {action}
      </Submit>
    </Row>
  );
}
