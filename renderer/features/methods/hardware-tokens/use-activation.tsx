import { useState, type ReactNode } from 'react';
import { hardwareTokens, type Token } from '#contract/methods/hardware-tokens';
import { users, type CallerVerification } from '#contract/people/users';
import { failureOf, invalidFields, isRefusal, message } from '#contract/platform/core';
import { factors } from '#contract/sign-in/factors';
import { t, useOperation, useRows, useWrite } from '#renderer/core';
import {
  noVerification,
  PersonPicker,
  UserLine,
  VerificationFields,
  verificationFrom,
} from '#renderer/features/people/users';
import {
  Alert,
  Button,
  notify,
  Row,
  SearchPicker,
  TextField,
  useForm,
  type FormState,
} from '#renderer/ui';
import { TokenLine } from './describe.tsx';

function TokenPicker({
  reserved,
  onPick,
  error,
}: {
  /** Set aside for the person, and waiting for a first code. */
  reserved: Token[];
  onPick: (token: Token) => void;
  error: string | undefined;
}): ReactNode {
  const [search, setSearch] = useState('');
  const found = useRows(hardwareTokens.list, { search, state: 'available', pageSize: 6 });
  const rows = [
    ...reserved.filter(({ serial }) => serial.toLowerCase().includes(search.trim().toLowerCase())),
    ...(found.data?.rows ?? []),
  ];
  return (
    <SearchPicker
      label={t('tokens.activate.serial')}
      search={search}
      onSearch={setSearch}
      error={error}
      whenEmpty={found.error ? failureOf(found.error).message : t('tokens.activate.noneAvailable')}
      options={rows.map((token) => ({
        value: token.tokenId,
        label: token.serial,
        content: <TokenLine token={token} />,
      }))}
      onPick={(id) => rows.filter(({ tokenId }) => tokenId === id).forEach(onPick)}
    />
  );
}

function Chosen({
  label,
  onChange,
  children,
}: {
  label: string;
  onChange: (() => void) | undefined;
  children: ReactNode;
}): ReactNode {
  return (
    <Row justify="between">
      {children}
      {onChange && (
        <Button isSmall variant="quiet" aria-label={label} onPress={onChange}>
          {t('tokens.activate.change')}
        </Button>
      )}
    </Row>
  );
}

interface Given {
  /** Whichever of the two is left out is chosen in the form. */
  uniqueUserId?: string | undefined;
  token?: Token | undefined;
  /** A check of the person that has just been made. */
  verification?: CallerVerification | undefined;
  /** Why a token must not be handed out here. It is said as soon as the token is picked. */
  objectionTo?: (token: Token) => string | undefined;
}

export function useActivation(
  given: Given,
  onDone?: () => void,
): { form: FormState; title: string; fields: ReactNode } {
  const write = useWrite();
  const [token, setToken] = useState(given.token);
  const [uniqueUserId, setUserId] = useState(given.uniqueUserId);
  const [mayBeOutOfStep, setOutOfStep] = useState(false);
  const who = uniqueUserId ? { uniqueUserId } : null;
  const user = useOperation(users.get, who).data;
  const reserved = useOperation(hardwareTokens.ofUser, who).data?.rows.filter(
    ({ state, isActive }) => state === 'assigned' && !isActive,
  );
  const needsCheck = useOperation(factors.list, who).data?.needsVerification && !given.verification;

  const objection = token && given.objectionTo?.(token);
  const form = useForm({
    initial: { person: '', pick: '', code: '', nextCode: '', ...noVerification },
    async submit({ code, nextCode, ...check }) {
      if (!user || !token)
        throw invalidFields({ [user ? 'pick' : 'person']: message('fields', 'required') });
      if (objection) return;
      const verification = needsCheck ? verificationFrom(check) : given.verification;
      const { serial } = token;
      const codes = { code, nextCode: nextCode.trim() || undefined };
      await write(hardwareTokens.activate, {
        uniqueUserId: user.uniqueUserId,
        serial,
        ...codes,
        verification,
      }).catch((error: unknown) => {
        if (isRefusal(error, 'tokenCodeWrong')) setOutOfStep(true);
        throw error;
      });
      notify('good', t('tokens.activate.done', { name: user.fullName, serial }));
      onDone?.();
    },
  });
  const title =
    given.uniqueUserId && user
      ? t('tokens.activate.titleFor', { name: user.fullName })
      : t('tokens.activate.title');

  // The code comes last: it is the freshest then, and a YubiKey ends it with Enter.
  const fields = (
    <>
      {token ? (
        <Chosen
          label={t('tokens.activate.changeToken')}
          onChange={given.token ? undefined : () => setToken(undefined)}
        >
          <TokenLine token={token} />
        </Chosen>
      ) : (
        <TokenPicker reserved={reserved ?? []} onPick={setToken} error={form.field('pick').error} />
      )}
      {objection && <Alert tone="caution">{objection}</Alert>}
      {!uniqueUserId && (
        <PersonPicker
          label={t('tokens.holder')}
          error={form.field('person').error}
          onPick={(picked) => setUserId(picked.uniqueUserId)}
        />
      )}
      {user && !given.uniqueUserId && (
        <Chosen label={t('tokens.activate.changePerson')} onChange={() => setUserId(undefined)}>
          <UserLine user={user} />
        </Chosen>
      )}
      {user && needsCheck && <VerificationFields form={form} user={user} />}
      {token && user && !objection && (
        <TextField
          {...form.field('code')}
          label={t('tokens.code')}
          hint={t(`tokens.codeHints.${token.type}`)}
          takesBadge
          autoFocus
        />
      )}
      {token && token.type !== 'yubico' && mayBeOutOfStep && (
        <TextField
          {...form.field('nextCode')}
          label={t('tokens.nextCode')}
          hint={t('tokens.activate.nextHint')}
          takesBadge
        />
      )}
    </>
  );
  return { form, title, fields };
}
