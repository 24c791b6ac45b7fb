import { useState, type ReactNode } from 'react';
import { desktop } from '#contract/hosting/desktop';
import { defaultSettings } from '#contract/platform/companies';
import { fieldProblems } from '#contract/platform/core';
import { namesIn } from '#contract/sign-in/setup';
import { t, useCall } from '#renderer/core';
import { mismatch, PasswordGuide, problemWithPassword } from '#renderer/features/sign-in/factors';
import {
  Button,
  Columns,
  Form,
  Gate,
  notifyFailure,
  Secret,
  Stack,
  TextField,
  useForm,
} from '#renderer/ui';
import { CompanyFields, noCompany } from './CompanyFields.tsx';
import { StepActions } from './StepActions.tsx';

const rulesFor = (values: typeof noCompany) => ({
  policy: defaultSettings.password,
  userName: values.userName,
  names: namesIn(values),
});

function PhraseStep({ phrase }: { phrase: string }): ReactNode {
  const call = useCall();
  return (
    <Gate title={t('backups.phrase.title')} summary={t('backups.phrase.atSetUp')} isWide>
      <Stack>
        <p>{t('backups.phrase.body')}</p>
        <Secret secret={phrase}>
          <Button
            variant="primary"
            autoFocus
            onPress={() => void call(desktop.finishSetUp, {}).catch(notifyFailure)}
          >
            {t('common.continue')}
          </Button>
        </Secret>
      </Stack>
    </Gate>
  );
}

export function SetUpForm({ onBack }: { onBack: () => void }): ReactNode {
  const call = useCall();
  const [phrase, setPhrase] = useState<string>();
  const form = useForm({
    initial: {
      ...noCompany,
      email: '',
      password: '',
      passwordAgain: '',
    },
    check({ passwordAgain, ...input }) {
      // Checked here too, so that a mismatch does not hide the other problems.
      const { error } = desktop.setUp.input.safeParse(input);
      return {
        password: problemWithPassword(input.password, rulesFor(input)),
        ...(error && fieldProblems(error)),
        passwordAgain: mismatch(input.password, passwordAgain),
      };
    },
    submit: ({ passwordAgain: _, ...input }) =>
      call(desktop.setUp, input).then((made) => setPhrase(made.recoveryPhrase)),
  });
  if (phrase) return <PhraseStep phrase={phrase} />;
  const { values } = form;

  const actions = (
    <StepActions action={t('firstRun.local.action')} isPending={form.isPending} onBack={onBack} />
  );
  return (
    <Gate title={t('firstRun.local.title')} summary={t('firstRun.local.summary')} isWide>
      <Form form={form} actions={actions}>
        <Columns>
          <CompanyFields form={form} />
        </Columns>
        <TextField {...form.field('email')} label={t('users.fields.email')} />
        <Columns>
          <TextField
            {...form.field('password')}
            label={t('factors.names.password')}
            type="password"
          />
          <TextField
            {...form.field('passwordAgain')}
            label={t('factors.passwordAgain')}
            type="password"
          />
        </Columns>
        <PasswordGuide password={values.password} rules={rulesFor(values)} />
      </Form>
    </Gate>
  );
}
