import { useEffect, useState } from 'react';
import {
  identityProviders,
  type OfferedProvider,
  type ProviderRequest,
} from '#contract/access/identity-providers';
import { desktop } from '#contract/hosting/desktop';
import { failureOf, isRefusal } from '#contract/platform/core';
import { useCall } from '#renderer/core';

/** Sends the browser to a provider, and passes on the answer. `at` is the one that is waited for. */
export function useProviderSignIn(
  request: Omit<ProviderRequest, 'providerId'>,
  onAnswer: (answer: string) => Promise<unknown>,
  onProblem: (problem: string | undefined) => void,
): { at: OfferedProvider | undefined; go: (provider: OfferedProvider) => void } {
  const call = useCall();
  const [at, setAt] = useState<OfferedProvider>();
  const go = (provider: OfferedProvider): void => {
    onProblem(undefined);
    setAt(provider);
    void call(desktop.askProvider, { ...request, providerId: provider.providerId })
      .then(onAnswer)
      .catch((error: unknown) => {
        if (!isRefusal(error, 'idpCancelled')) onProblem(failureOf(error).message);
      })
      .finally(() => setAt(undefined));
  };
  return { at, go };
}

/** Nothing waits for these. Where they cannot be read, a sign-in says what is wrong. */
export function useOfferedProviders(companyHostName: string | undefined): OfferedProvider[] {
  const call = useCall();
  const [found, setFound] = useState<{ of: string | undefined; rows: OfferedProvider[] }>();
  useEffect(() => {
    const read = (): void =>
      void call(identityProviders.offered, { companyHostName }).then(
        ({ rows }) => setFound({ of: companyHostName, rows }),
        () => undefined,
      );
    read();
    // A desk's sign-in screen may have stood open since before a provider was turned on.
    window.addEventListener('focus', read);
    return () => window.removeEventListener('focus', read);
  }, [call, companyHostName]);
  return found && found.of === companyHostName ? found.rows : [];
}
