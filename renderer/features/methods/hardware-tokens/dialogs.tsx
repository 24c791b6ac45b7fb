import { useState, type ReactNode } from 'react';
import { hardwareTokens, type Token } from '#contract/methods/hardware-tokens';
import { users } from '#contract/people/users';
import { factors } from '#contract/sign-in/factors';
import { t, useCall, useOperation, useWrite } from '#renderer/core';
import {
  noVerification,
  VerificationFields,
  verificationFrom,
} from '#renderer/features/people/users';
import {
  Alert,
  Button,
  ConfirmDialog,
  Details,
  Dialog,
  Form,
  FormDialog,
  notify,
  Row,
  Submit,
  TextField,
  useForm,
} from '#renderer/ui';
import { TokenLine, TokenStatus } from './describe.tsx';

interface Closable {
  onClose: () => void;
}

export function ResyncDialog({ token, onClose }: Closable & { token: Token }): ReactNode {
  const write = useWrite();
  const { tokenId, serial } = token;
  const type = token.type === 'hotp' ? 'hotp' : 'totp';
  const form = useForm({
    initial: { code: '', nextCode: '' },
    async submit(codes) {
      await write(hardwareTokens.resync, { tokenId, ...codes });
      notify('good', t('tokens.resync.done', { serial }));
      onClose();
    },
  });
  return (
    <FormDialog
      title={t('tokens.resync.title', { serial })}
      form={form}
      action={t('tokens.resync.action')}
      onClose={onClose}
    >
      <p>{t('tokens.resync.body')}</p>
      <TextField
        {...form.field('code')}
        label={t('tokens.code')}
        hint={t(`tokens.codeHints.${type}`)}
        takesBadge
        autoFocus
      />
      <TextField
        {...form.field('nextCode')}
        label={t('tokens.nextCode')}
        hint={t(`tokens.resync.nextHints.${type}`)}
        takesBadge
      />
    </FormDialog>
  );
}

export function WithdrawDialog({
  token,
  how,
  onClose,
}: Closable & { token: Token; how: 'takeBack' | 'reportLost' }): ReactNode {
  const write = useWrite();
  const { tokenId, serial, holder, isActive } = token;
  const who = holder && isActive ? { uniqueUserId: holder.uniqueUserId } : null;
  const user = useOperation(users.get, who).data;
  const needsCheck = useOperation(factors.list, who).data?.needsVerification;
  const named = { serial, name: holder?.fullName };
  const form = useForm({
    initial: noVerification,
    async submit(check) {
      await write(hardwareTokens[how], {
        tokenId,
        verification: needsCheck ? verificationFrom(check) : undefined,
      });
      notify('good', t(`tokens.${how}.done`, named));
      onClose();
    },
  });
  return (
    <FormDialog
      title={t(`tokens.${how}.title`, named)}
      action={t(`tokens.${how}.action`)}
      {...{ form, onClose }}
      isDanger
      isAlert
    >
      <p>
        {t(`tokens.${how}.body`, named)} {isActive && t('tokens.signsOut', named)}
      </p>
      {user && needsCheck && <VerificationFields form={form} user={user} />}
    </FormDialog>
  );
}

const mostNamed = 8;

export function DeleteDialog({
  chosen,
  onClose,
  onDone,
}: Closable & { chosen: Token[]; onDone?: () => void }): ReactNode {
  const write = useWrite();
  const count = chosen.length;
  const first = chosen
    .slice(0, mostNamed)
    .map(({ serial }) => serial)
    .join(', ');
  const serials =
    count > mostNamed
      ? t('tokens.delete.andMore', { serials: first, count: count - mostNamed })
      : first;
  const destroy = async (): Promise<void> => {
    await write(hardwareTokens.delete, { tokenIds: chosen.map(({ tokenId }) => tokenId) });
    notify('good', t('tokens.delete.done', { count }));
    onDone?.();
  };
  return (
    <ConfirmDialog
      title={t('tokens.delete.title', { count, serial: first })}
      action={t('tokens.delete.action')}
      onConfirm={destroy}
      onClose={onClose}
      isDanger
    >
      {t('tokens.delete.body', { count, serials })}
    </ConfirmDialog>
  );
}

/** For a key that has been handed in, and whose printed number has worn off. */
export function IdentifyDialog({ onClose }: Closable): ReactNode {
  const call = useCall();
  const [token, setToken] = useState<Token | null>();
  const form = useForm({
    initial: { publicId: '' },
    async submit(typed): Promise<void> {
      setToken((await call(hardwareTokens.yubiKey, typed)).token);
      // The next key's touch must not be added to this one's.
      form.set({ publicId: '' });
    },
  });
  const actions = (
    <Row justify="end">
      <Button onPress={onClose}>{t('common.close')}</Button>
      <Submit form={form}>{t('tokens.identify.submit')}</Submit>
    </Row>
  );
  return (
    <Dialog title={t('tokens.identify.action')} onClose={onClose}>
      <Form form={form} actions={actions}>
        <TextField
          {...form.field('publicId')}
          label={t('tokens.identify.field')}
          hint={t('tokens.identify.hint')}
          takesBadge
          autoFocus
        />
        {token === null && <Alert tone="caution">{t('tokens.identify.unknown')}</Alert>}
        {token && (
          <div role="status">
            <Details
              items={[
                [t('tokens.token'), <TokenLine token={token} />],
                [t('tokens.status'), <TokenStatus token={token} />],
                [t('tokens.holder'), token.holder?.fullName],
              ]}
            />
          </div>
        )}
      </Form>
    </Dialog>
  );
}
