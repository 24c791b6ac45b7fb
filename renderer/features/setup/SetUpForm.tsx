import type { ReactNode } from 'react';
import { defaultSettings } from '../../../contract/companies/index.ts';
import { fieldProblems, fold } from '../../../contract/core/index.ts';
import { desktop } from '../../../contract/desktop/index.ts';
import { t, useCall } from '../../core/index.ts';
import { Button, Columns, Form, Gate, Row, TextField, useForm } from '../../ui/index.ts';
import { mismatch, PasswordGuide } from '../factors/index.ts';

function hostNameFor(companyName: string): string {
  return fold(companyName)
    .replace(/['’.]/g, '')
    .replace(/[^a-z0-9]+/g, '-')
    .slice(0, 63)
    .replace(/^-|-$/g, '');
}

export function SetUpForm({ onBack }: { onBack: () => void }): ReactNode {
  const call = useCall();
  const form = useForm({
    initial: {
      companyName: '',
      hostName: '',
      firstName: '',
      lastName: '',
      userName: '',
      email: '',
      password: '',
      passwordAgain: '',
    },
    check({ passwordAgain, ...input }) {
      // Checked here too, so that a mismatch does not hide the other problems.
      const { error } = desktop.setUp.input.safeParse(input);
      return {
        ...(error && fieldProblems(error)),
        passwordAgain: mismatch(input.password, passwordAgain),
      };
    },
    submit: ({ passwordAgain: _, ...input }) => call(desktop.setUp, input),
  });
  const { values } = form;
  const nameCompany = (companyName: string): void =>
    form.set({
      companyName,
      ...(values.hostName === hostNameFor(values.companyName) && {
        hostName: hostNameFor(companyName),
      }),
    });

  const actions = (
    <Row justify="between">
      <Button variant="quiet" onPress={onBack}>
        {t('common.back')}
      </Button>
      <Button type="submit" variant="primary" isPending={form.isPending}>
        {t('firstRun.local.action')}
      </Button>
    </Row>
  );
  return (
    <Gate title={t('firstRun.local.title')} summary={t('firstRun.local.summary')} isWide>
      <Form form={form} actions={actions}>
        <Columns>
          <TextField
            {...form.field('companyName')}
            onChange={nameCompany}
            label={t('firstRun.local.company')}
            autoFocus
          />
          <TextField
            {...form.field('hostName')}
            label={t('firstRun.local.hostName')}
            hint={t('firstRun.local.hostNameHint')}
          />
          <TextField {...form.field('firstName')} label={t('users.fields.firstName')} />
          <TextField {...form.field('lastName')} label={t('users.fields.lastName')} />
          <TextField {...form.field('userName')} label={t('users.fields.userName')} />
          <TextField {...form.field('email')} label={t('users.fields.email')} />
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
        <PasswordGuide
          password={values.password}
          policy={defaultSettings.password}
          userName={values.userName}
        />
      </Form>
    </Gate>
  );
}
