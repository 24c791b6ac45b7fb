import type { ComponentProps, ReactNode } from 'react';
import { useBlocker } from 'react-router-dom';
import { DiscardDialog } from './Dialog.tsx';
import { Form, FormActions } from './Form.tsx';
import { ActionBar } from './Page.tsx';

/** A form that is a page of its own, and asks before a navigation throws its input away. */
export function PageForm(props: ComponentProps<typeof Form>): ReactNode {
  const blocker = useBlocker(() => props.form.wouldLoseInput());
  return (
    <>
      <Form {...props} />
      {blocker.state === 'blocked' && (
        <DiscardDialog onDiscard={() => blocker.proceed()} onClose={() => blocker.reset()} />
      )}
    </>
  );
}

export const PageActions: typeof FormActions = (props) => (
  <ActionBar>
    <FormActions {...props} />
  </ActionBar>
);
