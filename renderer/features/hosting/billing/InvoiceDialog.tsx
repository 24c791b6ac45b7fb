import { Download, Printer } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { billing, type Invoice } from '#contract/hosting/billing';
import { t, useCall } from '#renderer/core';
import { Alert, Button, Dialog, notifyFailure, Print, Row, SaveAsPdf, Stack } from '#renderer/ui';
import { InvoiceDocument, invoiceTitle } from './InvoiceDocument.tsx';

interface InvoiceDialogProps {
  invoice: Invoice;
  onClose: () => void;
  /** Comes first, and says why the invoice is shown. */
  lead?: ReactNode;
  /** What can be done about it. */
  children?: ReactNode;
}

export function InvoiceDialog({ invoice, onClose, lead, children }: InvoiceDialogProps): ReactNode {
  const call = useCall();
  const [output, setOutput] = useState<'pdf' | 'paper' | null>(null);
  const { invoiceId, isUnconfirmed, chargeNote: reason } = invoice;
  const page = (
    <Stack gap={6}>
      <h1>{invoiceTitle(invoice)}</h1>
      <InvoiceDocument invoice={invoice} />
    </Stack>
  );
  const endDownload = (isSaved: boolean): void => {
    setOutput(null);
    if (isSaved) call(billing.noteDownload, { eventType: 108, invoiceId }).catch(notifyFailure);
  };

  return (
    <Dialog title={invoiceTitle(invoice)} onClose={onClose} isWide>
      <Stack>
        {lead}
        <InvoiceDocument invoice={invoice} />
        {reason && isUnconfirmed && (
          <Alert tone="caution">{t('billing.invoice.waiting', { reason })}</Alert>
        )}
        <Row justify="between">
          <Row>
            <Button icon={Download} isPending={output === 'pdf'} onPress={() => setOutput('pdf')}>
              {t('billing.invoice.download')}
            </Button>
            <Button icon={Printer} onPress={() => setOutput('paper')}>
              {t('billing.invoice.print')}
            </Button>
          </Row>
          <Row>
            <Button onPress={onClose}>{t('common.close')}</Button>
            {children}
          </Row>
        </Row>
      </Stack>
      {output === 'pdf' && (
        <SaveAsPdf fileName="SubscriptionInvoice.pdf" onEnd={endDownload}>
          {page}
        </SaveAsPdf>
      )}
      {output === 'paper' && <Print onEnd={() => setOutput(null)}>{page}</Print>}
    </Dialog>
  );
}
