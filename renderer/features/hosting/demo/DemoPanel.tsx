import { useSetAtom } from 'jotai';
import { IdCard, PanelRightClose, PanelRightOpen, Smartphone } from 'lucide-react';
import { useEffect, useRef, useState, type ReactNode } from 'react';
import { Button as AriaButton } from 'react-aria-components';
import { desktop, type DemoCast } from '#contract/hosting/desktop';
import { t, useCall, useConsoleState } from '#renderer/core';
import { simulatedCamerasAtom } from '#renderer/features/platform/capture';
import {
  Avatar,
  Button,
  ConfirmDialog,
  Note,
  notify,
  notifyFailure,
  Pill,
  Row,
  Stack,
  Text,
} from '#renderer/ui';
import { Credentials } from './Credentials.tsx';
import styles from './DemoPanel.module.css';
import { Pocket } from './Pocket.tsx';
import { simulatedCameras } from './simulated-cameras.ts';

function Cast({ cast }: { cast: DemoCast }): ReactNode {
  const call = useCall();
  const { stage } = useConsoleState();
  const current = 'operator' in stage ? stage.operator.user.userName : undefined;
  const isDisabled = stage.name === 'confined';
  const [chosen, setChosen] = useState<string>();
  const visitor = stage.name === 'confined' ? stage.enrolment?.fullName : undefined;
  const inFocus = cast.people.filter(({ userName, fullName }) =>
    current ? userName === current || fullName === visitor : fullName === chosen,
  );

  const signInAs = async (userName: string, fullName: string): Promise<void> => {
    setChosen(fullName);
    const { isSignedIn } = await call(desktop.demoSignIn, { userName });
    if (!isSignedIn) notify('caution', t('demo.needsMore', { name: fullName }));
  };

  return (
    <>
      {inFocus.map((person) => (
        <Credentials key={person.userName} person={person} />
      ))}
      <section>
        <h2>{t('demo.people')}</h2>
        {cast.people.map(({ userName, fullName, roleName }) => (
          <AriaButton
            key={userName}
            className={styles.entry}
            isDisabled={isDisabled}
            aria-current={userName === current}
            onPress={() => void signInAs(userName, fullName).catch(notifyFailure)}
          >
            <Avatar name={fullName} />
            <span>
              <Text strong>{fullName}</Text>
              <Note>{roleName}</Note>
            </span>
          </AriaButton>
        ))}
      </section>
      <section>
        <h2>{t('demo.badges')}</h2>
        {cast.badges.map(({ uid, kind, holder }) => (
          <AriaButton
            key={uid}
            className={styles.entry}
            isDisabled={isDisabled}
            preventFocusOnPress
            onPress={() => {
              setChosen(holder);
              call(desktop.demoTap, { uid }).catch(notifyFailure);
            }}
          >
            {kind === 'phone' ? (
              <Smartphone size={16} aria-hidden />
            ) : (
              <IdCard size={16} aria-hidden />
            )}
            <span>{t(`demo.badgeKinds.${kind}`, { holder, uid })}</span>
          </AriaButton>
        ))}
      </section>
    </>
  );
}

export default function DemoPanel(): ReactNode {
  const call = useCall();
  const { name: stage } = useConsoleState().stage;
  const [cast, setCast] = useState<DemoCast>();
  const [isFolded, setFolded] = useState(false);
  const [isResetting, setResetting] = useState(false);
  const panel = useRef<HTMLElement>(null);

  const isRunning = stage !== 'starting' && stage !== 'failed';
  useEffect(() => {
    if (isRunning) call(desktop.demoCast, {}).then(setCast, notifyFailure);
  }, [call, isRunning]);

  const offerCameras = useSetAtom(simulatedCamerasAtom);
  useEffect(() => {
    offerCameras(simulatedCameras());
    return () => offerCameras([]);
  }, [offerCameras]);

  // A dialog keeps Tab to itself, so the keyboard needs another way here.
  useEffect(() => {
    const focusOnF6 = ({ key }: KeyboardEvent): void => {
      if (key === 'F6') panel.current?.querySelector('button')?.focus();
    };
    window.addEventListener('keydown', focusOnF6);
    return () => window.removeEventListener('keydown', focusOnF6);
  }, []);

  const mayLeave = stage !== 'starting' && stage !== 'confined';
  const label = <Pill tone="caution">{t('demo.label')}</Pill>;
  const fold = (
    <Button
      variant="quiet"
      isSmall
      icon={isFolded ? PanelRightOpen : PanelRightClose}
      aria-label={t(isFolded ? 'demo.show' : 'demo.hide')}
      onPress={() => setFolded(!isFolded)}
    />
  );
  return (
    <aside
      ref={panel}
      className={styles.panel}
      aria-label={t('demo.panel')}
      data-folded={isFolded || undefined}
      data-react-aria-top-layer
    >
      {isFolded ? (
        <Stack gap={2}>
          {label}
          {fold}
        </Stack>
      ) : (
        <>
          <Stack gap={2}>
            <Row justify="between">
              {label}
              {fold}
            </Row>
            <Note>{t('demo.summary')}</Note>
          </Stack>
          {isRunning && cast && <Cast cast={cast} />}
          {isRunning && cast && <Pocket />}
          <div className={styles.footer}>
            <Row>
              <Button isSmall isDisabled={!mayLeave} onPress={() => setResetting(true)}>
                {t('demo.reset.action')}
              </Button>
              <Button
                isSmall
                isDisabled={!mayLeave}
                onPress={() => void call(desktop.leaveDemo, {})}
              >
                {t('demo.leave')}
              </Button>
            </Row>
          </div>
        </>
      )}
      {isResetting && (
        <ConfirmDialog
          title={t('demo.reset.title')}
          action={t('demo.reset.action')}
          isDanger
          onClose={() => setResetting(false)}
          onConfirm={() => call(desktop.resetDemo, {})}
        >
          {t('demo.reset.body')}
        </ConfirmDialog>
      )}
    </aside>
  );
}
