import { lazy, Suspense, useEffect, useState, type ReactNode } from 'react';
import { mailedLinks, type LinkDetails } from '#contract/methods/mailed-links';
import {
  browserSignOutPath,
  failureOf,
  providerReturnPath,
  signOnPath,
  signUpPath,
} from '#contract/platform/core';
import { deferred, QueryCache, t, useConsoleState } from '#renderer/core';
import { loadSignInEnrolment } from '#renderer/features/methods/phones';
import { EnrolmentScreenContext, SignInScreen } from '#renderer/features/sign-in/flow';
import { Alert, Gate, Notices } from '#renderer/ui';
import type { BrowserTransport } from './browser-transport.ts';
import { callService } from './call-service.ts';
import { PasskeyPage } from './PasskeyPage.tsx';
import { PhonePage } from './phone/PhonePage.tsx';
import { ProviderReturnPage } from './ProviderReturnPage.tsx';
import { SignOnPage, TurnedAwayPage } from './SignOnPage.tsx';
import { SignOutPage, StillSignedIn } from './SignOutPage.tsx';

// A phone that only answers pushes never fetches these.
const Portal = lazy(() => import('./Portal.tsx'));
const SignUpPage = lazy(() => import('./SignUpPage.tsx'));
const LinkScreen = lazy(async () => ({
  default: (await import('#renderer/features/methods/mailed-links')).LinkScreen,
}));

const SignInEnrolment = deferred(loadSignInEnrolment);

interface Hosted {
  browser: BrowserTransport;
}

function PortalPage({ browser }: Hosted): ReactNode {
  const { stage } = useConsoleState();
  useEffect(() => void browser.openPortal(), [browser]);
  if (stage.name === 'signedIn') {
    return (
      <QueryCache>
        <Portal operator={stage.operator} />
      </QueryCache>
    );
  }
  return (
    stage.name === 'signedOut' && (
      <SignInScreen
        ended={stage.ended}
        hasTrouble={/^\/(forgot|reset)password$/.test(location.pathname)}
        notice={<StillSignedIn />}
      />
    )
  );
}

function LinkPage({ browser, code }: Hosted & { code: string }): ReactNode {
  const [{ link, problem }, setFound] = useState<{ link?: LinkDetails; problem?: string }>({});
  useEffect(() => {
    const open = async (): Promise<void> => {
      const found = await callService(mailedLinks.inspect, { code });
      await browser.showCompany(found.companyHostName);
      setFound({ link: found });
    };
    open().catch((error: unknown) => setFound({ problem: failureOf(error).message }));
  }, [browser, code]);

  if (link) {
    const signIn = <a href={`/login?company=${link.companyHostName}`}>{t('links.toSignIn')}</a>;
    return <LinkScreen code={code} link={link} signIn={signIn} />;
  }
  return (
    problem && (
      <Gate title={t('links.unusable')}>
        <Alert tone="bad">{problem}</Alert>
        <a href="/forgotpassword">{t('trouble.title')}</a>
      </Gate>
    )
  );
}

const linkPaths = /^(activation|reactivate|(reset|change)password|resetpin|verifyemail)$/i;

function pageFor(browser: BrowserTransport): ReactNode {
  const [, first = '', code] = location.pathname.split('/');
  if (`/${first.toLowerCase()}` === signUpPath) return <SignUpPage code={code} />;
  if (location.pathname === providerReturnPath) return <ProviderReturnPage />;
  if (`/${first}` === browserSignOutPath) return <SignOutPage browser={browser} />;
  if (location.pathname === signOnPath('refused')) return <TurnedAwayPage browser={browser} />;
  if (code && location.pathname === signOnPath(code))
    return <SignOnPage browser={browser} ticket={code} />;
  if (code && linkPaths.test(first)) return <LinkPage browser={browser} code={code} />;
  if (first.toLowerCase() === 'phone') return <PhonePage browser={browser} />;
  return first.toLowerCase() === 'passkey' ? (
    <PasskeyPage browser={browser} />
  ) : (
    <PortalPage browser={browser} />
  );
}

export function HostedApp({ browser }: Hosted): ReactNode {
  // So that a change of language draws everything again.
  useConsoleState();
  return (
    <QueryCache>
      <EnrolmentScreenContext value={SignInEnrolment}>
        <Suspense>{pageFor(browser)}</Suspense>
      </EnrolmentScreenContext>
      <Notices />
    </QueryCache>
  );
}
