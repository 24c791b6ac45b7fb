import { useState, type ReactNode } from 'react';
import { desktop, type ReaderView } from '#contract/hosting/desktop';
import { badgeNumber, badges, type Holding } from '#contract/methods/badges';
import { calibrate, calibrateTo, type Calibration, type Reading } from '#contract/methods/readers';
import { invalidFields } from '#contract/platform/core';
import { t, useCall, useTaps, type Call } from '#renderer/core';
import {
  Alert,
  Button,
  Details,
  Dialog,
  FormDialog,
  notify,
  readerName,
  ReaderPill,
  Row,
  SelectField,
  Stack,
  Text,
  TextField,
  useForm,
  type Closable,
} from '#renderer/ui';
import { describeProfile, describeReading } from './describe.ts';

interface Finding {
  choices: Calibration[];
  /** The enrolled badge that this tap is, or resembles. */
  enrolled?: Holding;
  /** False when it only resembles it, since this reader gives too little of the id. */
  agrees?: boolean;
}

/** Where the badge is enrolled already, its stored id is the target, so that every desk agrees. */
async function workOut(call: Call, reading: Reading, printed: string): Promise<Finding> {
  const { rows: layouts } = await call(badges.layouts, {});
  const choices = calibrate(reading, printed, layouts);
  if (choices.length === 0) throw invalidFields({ printed: t('readers.calibrate.noFit') });

  let resembled: Holding | undefined;
  for (const choice of choices) {
    const { match, lookAlikes } = await call(badges.lookUp, choice.badge);
    if (match) return { choices: [choice], enrolled: match, agrees: true };
    for (const enrolled of lookAlikes.filter(({ badge }) => badge.status !== 'unconfirmed')) {
      const { identifier, bitCount } = enrolled.badge;
      const anchored = identifier && calibrateTo(reading, { identifier, bitCount }, layouts);
      if (anchored) return { choices: [anchored], enrolled, agrees: true };
      resembled = enrolled;
    }
  }
  return { choices, enrolled: resembled, agrees: false };
}

interface StepProps {
  title: string;
  onClose: () => void;
}

function AskForNumber({
  reading,
  onFinding,
  ...dialog
}: StepProps & { reading: Reading; onFinding: (finding: Finding) => void }): ReactNode {
  const call = useCall();
  const form = useForm({
    initial: { printed: '' },
    submit: async ({ printed }) => onFinding(await workOut(call, reading, printed)),
  });
  return (
    <FormDialog {...dialog} form={form} action={t('common.continue')}>
      <Details
        items={[
          [
            t('readers.calibrate.gave'),
            <Text key="reading" number>
              {describeReading(reading)}
            </Text>,
          ],
        ]}
      />
      <TextField
        {...form.field('printed')}
        takesBadge
        label={t('readers.calibrate.printed')}
        hint={t('badges.typed.numberHint')}
        autoFocus
      />
    </FormDialog>
  );
}

function ShowFinding({
  reader,
  finding: { choices, enrolled, agrees },
  ...dialog
}: StepProps & { reader: ReaderView; finding: Finding }): ReactNode {
  const call = useCall();
  const form = useForm({
    initial: { choice: 0 },
    async submit({ choice }) {
      await call(desktop.saveReaderProfile, {
        readerId: reader.id,
        profile: choices[choice]?.profile ?? reader.profile,
      });
      notify('good', t('readers.calibrate.done', { name: readerName(reader) }));
      dialog.onClose();
    },
  });
  const chosen = choices[form.values.choice];
  if (!chosen) return null;
  const isChange = JSON.stringify(chosen.profile) !== JSON.stringify(reader.profile);

  return (
    <FormDialog {...dialog} form={form}>
      {choices.length > 1 && (
        <SelectField
          {...form.field('choice')}
          label={t('readers.profile.form')}
          hint={t('readers.calibrate.either')}
          options={choices.map(({ profile }, value) => ({
            value,
            label: describeProfile(profile),
          }))}
        />
      )}
      <Details
        items={[
          [t('readers.format'), describeProfile(chosen.profile)],
          [
            t('readers.storedAs'),
            <Text key="number" number>
              {badgeNumber(chosen.badge, chosen.profile.format)}
            </Text>,
          ],
        ]}
      />
      {enrolled && (
        <Alert tone={agrees ? 'good' : 'caution'}>
          {t(agrees ? 'readers.calibrate.agrees' : 'readers.calibrate.partial', {
            name: enrolled.holder.fullName,
          })}
        </Alert>
      )}
      {!enrolled && isChange && <Alert tone="info">{t('readers.calibrate.changes')}</Alert>}
    </FormDialog>
  );
}

export function CalibrateDialog({ reader, onClose }: Closable<{ reader: ReaderView }>): ReactNode {
  const [reading, setReading] = useState<Reading>();
  const [problem, setProblem] = useState<string>();
  const [finding, setFinding] = useState<Finding>();
  const dialog = { title: t('readers.calibrate.title', { name: readerName(reader) }), onClose };

  useTaps(
    (tap) => {
      if (tap.readerId !== reader.id) setProblem(t('readers.calibrate.otherReader'));
      else if (tap.problem === 'random' && tap.reading.uid)
        setProblem(t('readers.problems.random'));
      else setReading(tap.reading);
    },
    { isEnabled: !reading },
  );

  if (finding) return <ShowFinding {...dialog} reader={reader} finding={finding} />;
  if (reading) return <AskForNumber {...dialog} reading={reading} onFinding={setFinding} />;
  return (
    <Dialog {...dialog}>
      <Stack>
        <p>{t('readers.calibrate.tap')}</p>
        {problem && <Alert tone="bad">{problem}</Alert>}
        <Row justify="between">
          <span>{reader.family !== 'keyboard' && <ReaderPill reader={reader} />}</span>
          <Button onPress={onClose}>{t('common.cancel')}</Button>
        </Row>
      </Stack>
    </Dialog>
  );
}
