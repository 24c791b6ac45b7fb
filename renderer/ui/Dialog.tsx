import { useState, type ReactNode } from 'react';
import { Dialog as AriaDialog, Heading, Modal, ModalOverlay } from 'react-aria-components';
import { t } from '#renderer/core';
import { Button } from './Button.tsx';
import styles from './Dialog.module.css';
import { Form, FormActions } from './Form.tsx';
import { Row } from './Layout.tsx';
import { notify } from './Notices.tsx';
import { useForm, type FormState } from './use-form.ts';

/** The props of a component that shows a dialog. */
export type Closable<Props> = Props & { onClose: () => void };

interface DialogProps {
  title: string;
  onClose: () => void;
  isAlert?: boolean;
  isWide?: boolean;
  children?: ReactNode;
}

/** Open for as long as it is rendered. Escape closes it, and a stray click outside does not. */
export function Dialog({ title, onClose, isAlert, isWide, children }: DialogProps): ReactNode {
  return (
    <ModalOverlay isOpen onOpenChange={onClose} className={styles.scrim}>
      <Modal className={styles.modal} data-wide={isWide || undefined}>
        <AriaDialog role={isAlert ? 'alertdialog' : 'dialog'}>
          <Heading slot="title" className={styles.title}>
            {title}
          </Heading>
          {children}
        </AriaDialog>
      </Modal>
    </ModalOverlay>
  );
}

interface BareProps {
  label: string;
  onClose: () => void;
  children: ReactNode;
}

/** Has no heading or margin, and holds nothing to lose, so a click outside closes it. */
export function BareDialog({ label, onClose, children }: BareProps): ReactNode {
  return (
    <ModalOverlay isOpen isDismissable onOpenChange={onClose} className={styles.scrim}>
      <Modal className={styles.modal} data-wide data-bare>
        <AriaDialog aria-label={label}>{children}</AriaDialog>
      </Modal>
    </ModalOverlay>
  );
}

/** As tall as the window, at its right edge. It holds nothing to lose either. */
export function SidePanel({ label, onClose, children }: BareProps): ReactNode {
  return (
    <ModalOverlay isOpen isDismissable onOpenChange={onClose} className={styles.scrim} data-topmost>
      <Modal>
        <AriaDialog aria-label={label} className={styles.panel} data-read-only>
          {children}
        </AriaDialog>
      </Modal>
    </ModalOverlay>
  );
}

interface FormDialogProps extends DialogProps {
  form: FormState;
  /** Save, unless another is given. */
  action?: string;
  isDanger?: boolean;
}

export function FormDialog({
  form,
  action = t('common.save'),
  isDanger,
  children,
  ...dialog
}: FormDialogProps): ReactNode {
  const [isAsking, setAsking] = useState(false);
  const actions = (
    <FormActions form={form} action={action} isDanger={isDanger} onCancel={dialog.onClose} />
  );
  return (
    <Dialog {...dialog} onClose={() => (form.isDirty ? setAsking(true) : dialog.onClose())}>
      <Form form={form} actions={actions}>
        {children}
      </Form>
      {isAsking && <DiscardDialog onDiscard={dialog.onClose} onClose={() => setAsking(false)} />}
    </Dialog>
  );
}

type ConfirmDialogProps = Omit<FormDialogProps, 'form'> & {
  action: string;
  onConfirm: () => unknown;
  /** The notice of success. */
  done?: string;
};

/** Closes once `onConfirm` has succeeded, and shows its failure otherwise. */
export function ConfirmDialog({
  onConfirm,
  done,
  children,
  ...dialog
}: ConfirmDialogProps): ReactNode {
  const form = useForm({
    initial: {},
    async submit() {
      await onConfirm();
      if (done) notify('good', done);
      dialog.onClose();
    },
  });
  return (
    <FormDialog {...dialog} form={form} isAlert>
      <p>{children}</p>
    </FormDialog>
  );
}

export function DiscardDialog({
  onDiscard,
  onClose,
}: {
  onDiscard: () => void;
  onClose: () => void;
}): ReactNode {
  return (
    <Dialog title={t('discard.title')} onClose={onClose} isAlert>
      <Row justify="end">
        <Button onPress={onClose} autoFocus>
          {t('discard.keep')}
        </Button>
        <Button variant="danger" onPress={onDiscard}>
          {t('discard.action')}
        </Button>
      </Row>
    </Dialog>
  );
}
