import { useEffect, useState, type ReactNode } from 'react';
import { occupantOf, type Stage } from '#contract/hosting/desktop';
import { deferred, t, useConsoleState } from '#renderer/core';
import { loadTurnScreen } from '#renderer/features/epcs';
import { loadDemoPanel } from '#renderer/features/hosting/demo';
import { loadCaptureRequests, loadEnrolBiometric } from '#renderer/features/methods/biometrics';
import { loadSignInEnrolment } from '#renderer/features/methods/phones';
import {
  EnrolmentScreenContext,
  loadConfinedScreen,
  SignInScreen,
} from '#renderer/features/sign-in/flow';
import { loadFirstRunScreen } from '#renderer/features/sign-in/setup';
import { Notices, Row, Spinner, Text } from '#renderer/ui';
import styles from './App.module.css';
import { useManual } from './manual/use-manual.tsx';

// Only the sign-in screen is in the first bundle, since it is what a start must reach quickly.
const FirstRunScreen = deferred(loadFirstRunScreen);
const ConfinedScreen = deferred(loadConfinedScreen);
const EnrolBiometric = deferred(loadEnrolBiometric);
const TurnScreen = deferred(loadTurnScreen);
const CaptureRequests = deferred(loadCaptureRequests);
const DemoPanel = deferred(loadDemoPanel);
const SignInEnrolment = deferred(loadSignInEnrolment);
const FailureScreen = deferred(() => import('./FailureScreen.tsx'));
const SignedIn = deferred(() => import('./SignedIn.tsx'));

const SignInHelp = (): ReactNode => useManual('guides/end-user.md#if-something-goes-wrong').manual;

function screenFor(stage: Stage): ReactNode {
  switch (stage.name) {
    case 'starting':
      return (
        <main className={styles.starting}>
          <Row>
            <Spinner />
            <Text muted>{t('startUp.starting')}</Text>
          </Row>
        </main>
      );
    case 'firstRun':
      return <FirstRunScreen />;
    case 'failed':
      return <FailureScreen {...stage} />;
    case 'signedOut':
      return <SignInScreen {...stage} />;
    case 'confined':
      return <ConfinedScreen {...stage} EnrolBiometric={EnrolBiometric} TurnScreen={TurnScreen} />;
    case 'signedIn':
    case 'locked':
      return <SignedIn operator={stage.operator} isLocked={stage.name === 'locked'} />;
  }
}

/** Keeps what can wait out of a new screen's way. */
function Later({ children }: { children: ReactNode }): ReactNode {
  const [isDue, setDue] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setDue(true), 2000);
    return () => clearTimeout(timer);
  }, []);
  return isDue && children;
}

export function App(): ReactNode {
  const { stage, isDemo } = useConsoleState();
  // A new key throws away everything that the last person at the screen had open, in any company.
  const screen = stage.name === 'locked' ? 'signedIn' : stage.name;
  const occupant = `${screen} ${occupantOf(stage) ?? ''}`;
  return (
    <div className={styles.window}>
      <div key={occupant} className={styles.screen}>
        <EnrolmentScreenContext value={SignInEnrolment}>{screenFor(stage)}</EnrolmentScreenContext>
        {(screen === 'signedOut' || screen === 'signedIn') && (
          <Later key={`requests ${stage.name}`}>
            <CaptureRequests />
          </Later>
        )}
        {screen === 'signedOut' && <SignInHelp />}
        <Notices key={stage.name} />
      </div>
      {isDemo && <DemoPanel />}
    </div>
  );
}
