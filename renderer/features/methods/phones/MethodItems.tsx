import { Fingerprint, Mail, MessageSquare, ShieldCheck, Smartphone } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Passkey } from '#contract/methods/passkeys';
import type { Phone } from '#contract/methods/phones';
import { formatPhone, formatTime, t } from '#renderer/core';
import { Button, Item, Pill } from '#renderer/ui';

// The rows that the help desk and the person themself both see.

function datesOf({ enrolledAt, lastUsedAt }: Phone | Passkey): string {
  const added = t('methods.added', { date: formatTime(enrolledAt, 'date') });
  return lastUsedAt
    ? `${added} · ${t('methods.lastUsed', { time: formatTime(lastUsedAt) })}`
    : added;
}

export function phoneName({ kind, platform }: Phone): string {
  return kind === 'app' ? t('factors.names.totp') : t(`methods.phones.${platform}`);
}

type Removal = (() => void) | undefined;

function RemoveButton({ name, onRemove }: { name: string; onRemove: Removal }): ReactNode {
  return (
    onRemove && (
      <Button
        isSmall
        variant="quiet"
        aria-label={t('methods.removeNamed', { name })}
        onPress={onRemove}
      >
        {t('common.remove')}
      </Button>
    )
  );
}

export function PhoneItem({ phone, onRemove }: { phone: Phone; onRemove: Removal }): ReactNode {
  return (
    <Item
      icon={phone.kind === 'app' ? ShieldCheck : Smartphone}
      title={phoneName(phone)}
      note={datesOf(phone)}
    >
      <RemoveButton name={phoneName(phone)} onRemove={onRemove} />
    </Item>
  );
}

export function PasskeyItem({
  passkey,
  onRemove,
}: {
  passkey: Passkey;
  onRemove: Removal;
}): ReactNode {
  return (
    <Item
      icon={Fingerprint}
      title={passkey.name}
      note={`${t('factors.names.passkey')} · ${datesOf(passkey)}`}
    >
      <RemoveButton name={passkey.name} onRemove={onRemove} />
    </Item>
  );
}

interface AddressProps {
  factor: 'sms' | 'email';
  address: string;
  isProven: boolean;
  /** The factors that the company has a provider for. */
  available: string[];
  onVerify: Removal;
  onRemove: Removal;
}

export function AddressItem({
  factor,
  address,
  isProven,
  available,
  onVerify,
  onRemove,
}: AddressProps): ReactNode {
  const isAvailable =
    available.includes(factor) || (factor === 'sms' && available.includes('call'));
  const state = isAvailable ? (isProven ? 'proven' : 'unproven') : 'unavailable';
  const title = formatPhone(address);
  return (
    <Item
      icon={factor === 'sms' ? MessageSquare : Mail}
      title={title}
      note={t(isAvailable ? `methods.uses.${factor}` : `methods.noProvider.${factor}`)}
    >
      <Pill tone={state === 'proven' ? 'good' : 'neutral'}>{t(`methods.states.${state}`)}</Pill>
      {isProven && <RemoveButton name={title} onRemove={onRemove} />}
      {state === 'unproven' && onVerify && (
        <Button isSmall aria-label={t('methods.verifyNamed', { name: title })} onPress={onVerify}>
          {t('methods.verify')}
        </Button>
      )}
    </Item>
  );
}
