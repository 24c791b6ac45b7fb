import { useEffect, useRef, type ReactNode } from 'react';
import { Stack } from './Layout.tsx';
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
