import { CircleDashed, Smartphone } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { mailedLinks } from '#contract/methods/mailed-links';
import { passkeys } from '#contract/methods/passkeys';
import { phones, verificationStatuses } from '#contract/methods/phones';
import { userStatus, type CallerVerification, type User } from '#contract/people/users';
import { factors } from '#contract/sign-in/factors';
import { formatPhone, t, useOperation, useWrite } from '#renderer/core';
import { useMayChange } from '#renderer/features/people/users';
import { CheckedDialog } from '#renderer/features/sign-in/factors';
import {
  Button,
  Card,
  Item,
  ItemList,
  Loaded,
  notify,
  Pill,
  type Closable,
  type Tone,
} from '#renderer/ui';
import { StartEnrolmentDialog } from './actions.tsx';
import { AddressItem, PasskeyItem, PhoneItem, phoneName } from './MethodItems.tsx';

type Status = keyof typeof verificationStatuses;

const tones: Partial<Record<Status, Tone>> = {
  verified: 'good',
  authenticationApproved: 'good',
  verificationPending: 'info',
  authenticationInProgress: 'info',
  verificationFailed: 'bad',
  authenticationFailed: 'bad',
};

function VerificationStatus({ value }: { value: number }): ReactNode {
  const status = (Object.keys(verificationStatuses) as Status[]).find(
    (name) => verificationStatuses[name] === value,
  );
  return (
    status && <Pill tone={tones[status] ?? 'neutral'}>{t(`secondFactors.statuses.${status}`)}</Pill>
  );
}

type Checked = { uniqueUserId: string; verification: CallerVerification | undefined };
type Task =
  | { kind: 'enrol' | 'verifyEmail' }
  | { kind: 'remove'; what: string; run: (input: Checked) => Promise<unknown> };

function TaskDialog({ task, ...dialog }: Closable<{ task: Task; user: User }>): ReactNode {
  const write = useWrite();
  const { user, onClose } = dialog;
  if (task.kind === 'enrol') return <StartEnrolmentDialog {...dialog} />;
  if (task.kind === 'remove') {
    const run = async (input: Checked): Promise<void> => {
      await task.run(input);
      notify('good', t('factors.remove.done'));
      onClose();
    };
    return (
      <CheckedDialog
        {...dialog}
        title={t('secondFactors.remove', { what: task.what, name: user.fullName })}
        action={t('common.remove')}
        isDanger
        run={run}
      >
        {t('factors.remove.body')}
      </CheckedDialog>
    );
  }
  const send = async (input: Checked): Promise<void> => {
    const { isReachable } = await write(mailedLinks.sendVerification, input);
    notify(
      isReachable ? 'good' : 'caution',
      t(isReachable ? 'methods.linkSent' : 'methods.linkSentLocal'),
    );
    onClose();
  };
  return (
    <CheckedDialog
      {...dialog}
      title={t('methods.verifyNamed', { name: user.email })}
      action={t('secondFactors.sendLink')}
      run={send}
    >
      {t('secondFactors.verifyBody')}
    </CheckedDialog>
  );
}

export function SecondFactorsCard({ user }: { user: User }): ReactNode {
  const write = useWrite();
  const { uniqueUserId } = user;
  const query = useOperation(phones.list, { uniqueUserId });
  const keys = useOperation(passkeys.list, { uniqueUserId }).data?.rows ?? [];
  const all = useOperation(factors.list, { uniqueUserId }).data?.rows ?? [];
  const available = all.filter(({ isAvailable }) => isAvailable).map(({ factor }) => factor);
  const mayChange = useMayChange(user)(phones.startEnrolment);
  const [task, setTask] = useState<Task>();

  const offer = (offered: Task): (() => void) | undefined =>
    mayChange ? () => setTask(offered) : undefined;
  const enrol = user.status === userStatus.active ? offer({ kind: 'enrol' }) : undefined;
  const address = (factor: 'sms' | 'email', value: string | null, isProven: boolean): ReactNode =>
    value && (
      <AddressItem
        {...{ factor, isProven, available }}
        address={value}
        onVerify={factor === 'sms' ? enrol : offer({ kind: 'verifyEmail' })}
        onRemove={offer({
          kind: 'remove',
          what: formatPhone(value),
          run: (input) => write(factors.remove, { ...input, factor }),
        })}
      />
    );
  const actions = (
    <>
      {query.data && <VerificationStatus value={query.data.verificationStatus} />}
      {enrol && (
        <Button icon={Smartphone} onPress={enrol}>
          {t('secondFactors.enrol')}
        </Button>
      )}
    </>
  );
  return (
    <Card title={t('methods.secondFactors')} actions={actions} isFlush>
      <Loaded query={query}>
        {({ rows, isMobileProven, isEmailProven }) => (
          <ItemList>
            {rows.length + keys.length === 0 && (
              <Item icon={CircleDashed} title={t('methods.none')} />
            )}
            {rows.map((phone) => (
              <PhoneItem
                key={phone.phoneId}
                phone={phone}
                onRemove={offer({
                  kind: 'remove',
                  what: phoneName(phone),
                  run: (input) => write(phones.remove, { ...input, phoneId: phone.phoneId }),
                })}
              />
            ))}
            {keys.map((passkey) => (
              <PasskeyItem
                key={passkey.passkeyId}
                passkey={passkey}
                onRemove={offer({
                  kind: 'remove',
                  what: passkey.name,
                  run: (input) =>
                    write(passkeys.remove, { ...input, passkeyId: passkey.passkeyId }),
                })}
              />
            ))}
            {address('sms', user.mobile, isMobileProven)}
            {address('email', user.email, isEmailProven)}
          </ItemList>
        )}
      </Loaded>
      {task && <TaskDialog task={task} user={user} onClose={() => setTask(undefined)} />}
    </Card>
  );
}
