import { CircleDashed, Fingerprint, KeySquare, Smartphone } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useSearchParams } from 'react-router-dom';
import { mailedLinks } from '#contract/methods/mailed-links';
import { passkeys } from '#contract/methods/passkeys';
import { phones, type PhoneEnrolment } from '#contract/methods/phones';
import { factors } from '#contract/sign-in/factors';
import { selfService } from '#contract/support/self-service';
import { formatPhone, t, useOperation, useOperator, useWrite } from '#renderer/core';
import { AddPasskeyDialog } from '#renderer/features/methods/passkeys';
import {
  AddressItem,
  EnrolPhoneDialog,
  PasskeyItem,
  PhoneItem,
  phoneName,
} from '#renderer/features/methods/phones';
import {
  Button,
  Card,
  ConfirmDialog,
  Item,
  ItemList,
  Loaded,
  notify,
  notifyFailure,
} from '#renderer/ui';

export function OwnSecondFactors(): ReactNode {
  const write = useWrite();
  const { user, mayEnrol } = useOperator();
  const query = useOperation(phones.mine, {});
  const keys = useOperation(passkeys.mine, {}).data?.rows ?? [];
  const all = useOperation(factors.mine, {}).data?.rows ?? [];
  const available = all.filter(({ isAvailable }) => isAvailable).map(({ factor }) => factor);
  const tokens = all.filter(
    ({ factor, enrolled }) => enrolled && (factor === 'hardwareToken' || factor === 'yubiKey'),
  );
  const [params, setParams] = useSearchParams();
  const [enrolment, setEnrolment] = useState<PhoneEnrolment>();
  const [removal, setRemoval] = useState<{ name: string; run: () => Promise<unknown> }>();

  const ifAllowed = (run: () => void): (() => void) | undefined => (mayEnrol ? run : undefined);
  const removing = (name: string, run: () => Promise<unknown>) =>
    ifAllowed(() => setRemoval({ name, run }));
  const addPhone = (): void =>
    void write(phones.startOwnEnrolment, {}).then(setEnrolment, notifyFailure);
  const verifyEmail = (): void =>
    void write(mailedLinks.sendOwnVerification, {}).then(
      ({ isReachable }) =>
        notify(
          isReachable ? 'good' : 'caution',
          t(isReachable ? 'methods.linkSent' : 'methods.linkSentLocal'),
        ),
      notifyFailure,
    );
  const address = (factor: 'sms' | 'email', value: string | null, isProven: boolean): ReactNode =>
    value && (
      <AddressItem
        {...{ factor, isProven, available }}
        address={value}
        onVerify={ifAllowed(factor === 'sms' ? addPhone : verifyEmail)}
        onRemove={removing(formatPhone(value), () => write(selfService.removeAddress, { factor }))}
      />
    );

  const actions = mayEnrol && (
    <>
      {available.includes('passkey') && (
        <Button icon={Fingerprint} onPress={() => setParams({ isPasskeyEnrollment: 'true' })}>
          {t('passkeys.add')}
        </Button>
      )}
      <Button icon={Smartphone} variant="primary" onPress={addPhone}>
        {t('own.addPhone')}
      </Button>
    </>
  );
  return (
    <Card title={t('methods.secondFactors')} actions={actions} isFlush>
      <Loaded query={query}>
        {({ rows, isMobileProven, isEmailProven }) => (
          <ItemList>
            {rows.length + keys.length + tokens.length === 0 && (
              <Item icon={CircleDashed} title={t('methods.none')} />
            )}
            {rows.map((phone) => (
              <PhoneItem
                key={phone.phoneId}
                phone={phone}
                onRemove={removing(phoneName(phone), () =>
                  write(phones.removeOwn, { phoneId: phone.phoneId }),
                )}
              />
            ))}
            {keys.map((key) => (
              <PasskeyItem
                key={key.passkeyId}
                passkey={key}
                onRemove={removing(key.name, () =>
                  write(passkeys.removeOwn, { passkeyId: key.passkeyId }),
                )}
              />
            ))}
            {tokens.map(({ factor }) => (
              <Item
                key={factor}
                icon={KeySquare}
                title={t(`factors.names.${factor}`)}
                note={t('own.fromDesk')}
              />
            ))}
            {address('sms', user.mobile, isMobileProven)}
            {address('email', user.email, isEmailProven)}
          </ItemList>
        )}
      </Loaded>
      {enrolment && (
        <EnrolPhoneDialog enrolment={enrolment} onClose={() => setEnrolment(undefined)} />
      )}
      {params.has('isPasskeyEnrollment') && (
        <AddPasskeyDialog onClose={() => setParams({}, { replace: true })} />
      )}
      {removal && (
        <ConfirmDialog
          title={t('own.removeTitle', { name: removal.name })}
          action={t('common.remove')}
          isDanger
          onClose={() => setRemoval(undefined)}
          onConfirm={removal.run}
        >
          {t('own.removeBody')}
        </ConfirmDialog>
      )}
    </Card>
  );
}
