import { useState, type ReactNode } from 'react';
import { desktop } from '#contract/hosting/desktop';
import type { Tap } from '#contract/methods/readers';
import { stationMessages, workstation, type StationMessage } from '#contract/sync/devices';
import {
  formatTime,
  keepTapForNextScreen,
  passTapOn,
  t,
  useCall,
  useOperation,
  useRaisedConsole,
  useTaps,
  useWrite,
} from '#renderer/core';
import {
  Alert,
  Button,
  FormDialog,
  notify,
  notifyFailure,
  Pill,
  Row,
  Stack,
  TextField,
  TwoLines,
  useForm,
  type Closable,
} from '#renderer/ui';
import styles from './Here.module.css';

const answersWithinMs = 3000;

function ReplyDialog({ received, onClose }: Closable<{ received: StationMessage }>): ReactNode {
  const write = useWrite();
  const { stationMessageId, sender } = received;
  const form = useForm({
    initial: { text: '' },
    submit: ({ text }) => write(stationMessages.answer, { stationMessageId, text }).then(onClose),
  });
  return (
    <FormDialog
      {...{ form, onClose }}
      title={t('here.replyTo', { sender })}
      action={t('here.send')}
    >
      <p>{received.text}</p>
      <TextField {...form.field('text')} label={t('here.message')} autoFocus />
    </FormDialog>
  );
}

/** It takes no focus, so that it never swallows what someone is typing. */
function Received({ received }: { received: StationMessage }): ReactNode {
  const write = useWrite();
  useRaisedConsole(true, { takesFocus: false });
  const [isReplying, setReplying] = useState(false);
  const { stationMessageId, text, sender, from, sentAt } = received;
  if (isReplying) return <ReplyDialog received={received} onClose={() => setReplying(false)} />;
  const markRead = (): void =>
    void write(stationMessages.answer, { stationMessageId }).catch(notifyFailure);
  return (
    <section className={styles.message} aria-label={t('here.message')}>
      <Alert tone="info">
        <Stack gap={2}>
          <TwoLines strong note={[sender, from, formatTime(sentAt)].filter(Boolean).join(' · ')}>
            {text}
          </TwoLines>
          <Row>
            <Button isSmall onPress={markRead}>
              {t('here.markRead')}
            </Button>
            {from && (
              <Button isSmall onPress={() => setReplying(true)}>
                {t('here.reply')}
              </Button>
            )}
          </Row>
        </Stack>
      </Alert>
    </section>
  );
}

/** What this workstation does for whoever is signed in: tap to sign out, and its messages. */
export function AtWorkstation(): ReactNode {
  const call = useCall();
  const here = useOperation(workstation.here, {}).data;

  // Whoever tapped may be walking away, so nothing stays open while the service is asked in vain.
  const lockInstead = (): void =>
    void call(desktop.lock, {}).then(
      () => notify('caution', t('here.lockedInstead')),
      // It is locked or signed out already.
      () => undefined,
    );

  const answer = async (tap: Tap): Promise<void> => {
    if (!tap.badge) return void passTapOn(tap);
    const patience = setTimeout(lockInstead, answersWithinMs);
    const outcome = await call(workstation.tapOut, tap.badge).catch(() => undefined);
    clearTimeout(patience);
    if (!outcome) return lockInstead();
    if (outcome.isSignedOut) {
      history.replaceState(null, '', '/');
      return call(desktop.signOut, {});
    }
    if (passTapOn(tap) || !here?.isAutoLogin) return undefined;
    if (!outcome.isKnown) return notify('caution', t('here.unknownBadge'));
    // The next person's tap begins their own sign-in, behind which this session stays locked.
    keepTapForNextScreen(tap);
    return call(desktop.lock, {});
  };
  useTaps((tap) => void answer(tap).catch(notifyFailure), {
    isEnabled: here?.tapSignsOut ?? false,
    isBeneath: true,
  });

  const [oldest] = here?.messages ?? [];
  return (
    <>
      {oldest && <Received key={oldest.stationMessageId} received={oldest} />}
      {here?.tapSignsOut && (
        <div className={styles.hint} role="note">
          <Pill tone="info">{t('here.tapOut')}</Pill>
        </div>
      )}
    </>
  );
}
