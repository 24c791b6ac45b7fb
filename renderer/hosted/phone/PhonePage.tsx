import { Smartphone } from 'lucide-react';
import { useEffect, useState, type ReactNode } from 'react';
import type { Push } from '#contract/methods/phones';
import { failureOf, isRefusal } from '#contract/platform/core';
import { t, usePolling } from '#renderer/core';
import { Alert, Button, Gate, notify, Prompt } from '#renderer/ui';
import type { BrowserTransport } from '../browser-transport.ts';
import { forgetAccount, storedAccounts, waitingPushes, type Account } from './accounts.ts';
import { AddAccount } from './AddAccount.tsx';
import { PushScreen } from './PushScreen.tsx';
import { RemoteLock } from './RemoteLock.tsx';

interface Sight {
  accounts: Account[];
  asked?: { account: Account; push: Push } | undefined;
  problem?: string | undefined;
}

async function look(browser: BrowserTransport): Promise<Sight> {
  const sight: Sight = { accounts: [] };
  for (const account of await storedAccounts()) {
    try {
      const [push] = await waitingPushes(account);
      sight.asked ??= push && { account, push };
    } catch (error) {
      if (isRefusal(error, 'phoneRemoved')) {
        await forgetAccount(account);
        notify('caution', error.message);
        continue;
      }
      sight.problem = failureOf(error).message;
    }
    sight.accounts.push(account);
  }
  const shown = sight.asked?.account ?? sight.accounts[0];
  if (shown) await browser.showCompany(shown.companyHostName).catch(() => undefined);
  return sight;
}

/** The code in the address, which is taken out so that it is not kept in a bookmark. */
function useScannedCode(): [string | undefined, (code: string | undefined) => void] {
  const [code, setCode] = useState(location.hash.slice(1) || undefined);
  useEffect(() => {
    const take = (): void => {
      if (location.hash) setCode(location.hash.slice(1));
      history.replaceState(null, '', location.pathname);
    };
    history.replaceState(null, '', location.pathname);
    addEventListener('hashchange', take);
    return () => removeEventListener('hashchange', take);
  }, []);
  return [code, setCode];
}

function screenFor(
  { accounts, asked, problem }: Sight,
  refresh: () => void,
  add: () => void,
): ReactNode {
  if (asked) return <PushScreen key={asked.push.pushId} {...asked} onAnswered={refresh} />;
  return (
    <Gate title={accounts.map(({ fullName }) => fullName).join(', ')}>
      {problem && <Alert tone="bad">{problem}</Alert>}
      <Prompt icon={Smartphone} title={t('phone.nothingWaiting')}>
        {t('phone.keepHandy')}
      </Prompt>
      <RemoteLock accounts={accounts} />
      <Button variant="quiet" onPress={add}>
        {t('phone.addAnother')}
      </Button>
    </Gate>
  );
}

export function PhonePage({ browser }: { browser: BrowserTransport }): ReactNode {
  const [codeId, setCodeId] = useScannedCode();
  const [sight, setSight] = useState<Sight>();
  const refresh = (): Promise<void> =>
    look(browser).then(setSight, (error: unknown) =>
      setSight({ accounts: [], problem: failureOf(error).message }),
    );
  usePolling(refresh, codeId === undefined);

  const hasAccounts = !!sight?.accounts.length;
  const isAdding = codeId !== undefined || (sight && !hasAccounts);
  const stopAdding = (): void => void refresh().then(() => setCodeId(undefined));
  return (
    <>
      <link rel="manifest" href="/hosted/phone.webmanifest" />
      {isAdding ? (
        <AddAccount
          key={codeId}
          browser={browser}
          codeId={codeId ?? ''}
          onAdded={stopAdding}
          onCancel={hasAccounts ? stopAdding : undefined}
        />
      ) : (
        sight &&
        screenFor(
          sight,
          () => void refresh(),
          () => setCodeId(''),
        )
      )}
    </>
  );
}
