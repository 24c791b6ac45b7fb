import type { ReactNode } from 'react';
import type { Consent, Receipt } from '#contract/methods/biometrics';
import { formatTime, t } from '#renderer/core';
import { Button, Details, Dialog, Row, Stack, Text, type Closable } from '#renderer/ui';
import { NoticeText } from './NoticeText.tsx';

interface RecordDialogProps {
  title: string;
  items: [label: string, value: ReactNode][];
  onClose: () => void;
  children?: ReactNode;
}

function RecordDialog({ title, items, onClose, children }: RecordDialogProps): ReactNode {
  return (
    <Dialog title={title} onClose={onClose} isWide>
      <Stack>
        {children}
        <Details items={items.filter(([, value]) => Boolean(value))} />
        <Row justify="end">
          <Button onPress={onClose}>{t('common.close')}</Button>
        </Row>
      </Stack>
    </Dialog>
  );
}

export function ConsentDialog({ consent, onClose }: Closable<{ consent: Consent }>): ReactNode {
  const { endedAt, endedBecause } = consent;
  const ending =
    endedAt && endedBecause && `${formatTime(endedAt)} · ${t(`bio.reasons.${endedBecause}`)}`;
  return (
    <RecordDialog
      title={t('bio.record.consentOf', { name: consent.fullName })}
      onClose={onClose}
      items={[
        [t('bio.record.signature'), consent.signature],
        [t('bio.record.signedAt'), formatTime(consent.signedAt, 'second')],
        [t('bio.record.station'), consent.station],
        [t('bio.record.operator'), consent.operator],
        [t('bio.record.endedAt'), ending],
      ]}
    >
      <NoticeText {...consent} />
    </RecordDialog>
  );
}

export function ReceiptDialog({ receipt, onClose }: Closable<{ receipt: Receipt }>): ReactNode {
  return (
    <RecordDialog
      title={t('bio.record.receiptOf', { name: receipt.fullName })}
      onClose={onClose}
      items={[
        [t('bio.record.template'), `${t(`bio.parts.${receipt.part}`)} (${receipt.engine})`],
        [t('bio.record.enrolledAt'), formatTime(receipt.enrolledAt, 'second')],
        [t('bio.record.destroyedAt'), formatTime(receipt.destroyedAt, 'second')],
        [t('bio.record.reason'), t(`bio.reasons.${receipt.reason}`)],
        [t('bio.record.destroyedBy'), receipt.destroyedBy],
        [
          t('bio.record.number'),
          <Text number small>
            {receipt.receiptId}
          </Text>,
        ],
      ]}
    />
  );
}
