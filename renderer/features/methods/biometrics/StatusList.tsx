import { FileCheck, FileX, Hand, ScanFace } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { BiometricStatus, Receipt } from '#contract/methods/biometrics';
import type { BodyPart } from '#contract/platform/capture';
import { formatTime, t, useReloadAt } from '#renderer/core';
import { ActionsMenu, Button, Item, ItemList, Pill, type MenuAction } from '#renderer/ui';
import { ConsentDialog, ReceiptDialog } from './RecordDialogs.tsx';

type StatusRow = BiometricStatus['rows'][number];

/** Each is left out where it is not allowed. */
export interface StatusActions {
  onEnrol?: ((part: BodyPart) => void) | undefined;
  onCheck?: ((part: BodyPart) => void) | undefined;
  onRemove?: ((part: BodyPart) => void) | undefined;
  onWithdraw?: (() => void) | undefined;
}

const receiptsShown = 3;

function noteOf({ enrolled, pausedUntil }: StatusRow): string | undefined {
  if (!enrolled) return undefined;
  if (pausedUntil) return t('bio.pausedUntil', { time: formatTime(pausedUntil) });
  const dates = {
    enrolled: formatTime(enrolled.at, 'date'),
    used: formatTime(enrolled.lastUsedAt ?? enrolled.at, 'date'),
    destroyed: formatTime(enrolled.destroyAt, 'date'),
  };
  return t(enrolled.lastUsedAt ? 'bio.usedNote' : 'bio.enrolledNote', dates);
}

function StatePill({ row: { enrolled, isAvailable, pausedUntil } }: { row: StatusRow }): ReactNode {
  if (!enrolled) return <Pill tone="neutral">{t('bio.states.none')}</Pill>;
  if (!isAvailable) return <Pill tone="caution">{t('bio.states.off')}</Pill>;
  if (pausedUntil) return <Pill tone="caution">{t('bio.states.paused')}</Pill>;
  return <Pill tone="good">{t('bio.states.enrolled')}</Pill>;
}

function PartItem({
  row,
  onEnrol,
  onCheck,
  onRemove,
}: StatusActions & { row: StatusRow }): ReactNode {
  const { part, enrolled, isAvailable, pausedUntil } = row;
  useReloadAt(pausedUntil);
  const name = t(`bio.parts.${part}`);
  const offer = (
    label: string,
    act: StatusActions['onEnrol'],
    isDanger?: true,
  ): MenuAction | false => !!act && { label, isDanger, run: () => act(part) };
  return (
    <Item icon={part === 'face' ? ScanFace : Hand} title={name} note={noteOf(row)}>
      <StatePill row={row} />
      {!enrolled && onEnrol && (
        <Button isSmall aria-label={t(`bio.enrol.${part}`)} onPress={() => onEnrol(part)}>
          {t('bio.enrol.any')}
        </Button>
      )}
      {enrolled && (
        <ActionsMenu
          label={t('bio.actionsFor', { name })}
          actions={[
            isAvailable && offer(t('bio.check'), onCheck),
            isAvailable && offer(t('bio.enrolAgain'), onEnrol),
            offer(t('common.remove'), onRemove, true),
          ]}
        />
      )}
    </Item>
  );
}

export function StatusList({
  status: { rows, consent, receipts },
  ...actions
}: StatusActions & { status: BiometricStatus }): ReactNode {
  const [shown, setShown] = useState<Receipt | 'consent'>();
  const close = (): void => setShown(undefined);
  const { onWithdraw } = actions;
  return (
    <>
      <ItemList>
        {rows
          .filter(({ isAvailable, enrolled }) => isAvailable || enrolled)
          .map((row) => (
            <PartItem key={row.part} row={row} {...actions} />
          ))}
        {consent && (
          <Item
            icon={FileCheck}
            title={t('bio.consent')}
            note={t('bio.signedOn', { date: formatTime(consent.signedAt, 'date') })}
          >
            <ActionsMenu
              label={t('bio.actionsFor', { name: t('bio.consent') })}
              actions={[
                { label: t('bio.readConsent'), run: () => setShown('consent') },
                !!onWithdraw && {
                  label: t('bio.withdraw.action'),
                  isDanger: true,
                  run: onWithdraw,
                },
              ]}
            />
          </Item>
        )}
        {receipts.slice(0, receiptsShown).map((receipt) => (
          <Item
            key={receipt.receiptId}
            icon={FileX}
            title={t('bio.destroyed', { name: t(`bio.parts.${receipt.part}`) })}
            note={`${formatTime(receipt.destroyedAt)} · ${t(`bio.reasons.${receipt.reason}`)}`}
          >
            <Button isSmall variant="quiet" onPress={() => setShown(receipt)}>
              {t('bio.receipt')}
            </Button>
          </Item>
        ))}
      </ItemList>
      {shown === 'consent' && consent && <ConsentDialog consent={consent} onClose={close} />}
      {typeof shown === 'object' && <ReceiptDialog receipt={shown} onClose={close} />}
    </>
  );
}

/** False where the company uses neither, and the person has nothing on record. */
export function hasAnythingToShow({ rows, consent, receipts }: BiometricStatus): boolean {
  return rows.some(({ isAvailable }) => isAvailable) || !!consent || receipts.length > 0;
}
