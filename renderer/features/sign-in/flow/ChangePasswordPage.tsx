import type { ReactNode } from 'react';
import { useNavigate } from 'react-router-dom';
import { companies, type PasswordPolicy } from '#contract/platform/companies';
import { message, paths } from '#contract/platform/core';
import { factors } from '#contract/sign-in/factors';
import { sessions } from '#contract/sign-in/sessions';
import { t, useOperation, useOperator, useWrite } from '#renderer/core';
import { NewPasswordFields, newPasswordProblems } from '#renderer/features/sign-in/factors';
import {
  Alert,
  Card,
  Columns,
  FormActions,
  Loaded,
  notify,
  Page,
  PageForm,
  TextField,
  useForm,
} from '#renderer/ui';

function ChangePasswordForm({ policy }: { policy: PasswordPolicy }): ReactNode {
  const write = useWrite();
  const navigate = useNavigate();
  const { user, company } = useOperator();
  const rules = { policy, userName: user.userName, names: [company.companyName, user.fullName] };
  const form = useForm({
    initial: { currentPassword: '', newPassword: '', passwordAgain: '' },
    check: (values) => ({
      currentPassword: values.currentPassword ? undefined : message('fields', 'required'),
      ...newPasswordProblems(values, rules),
    }),
    async submit({ currentPassword, newPassword }) {
      await write(sessions.changePassword, { currentPassword, newPassword });
      notify('good', t('password.changed'));
      await navigate(paths.account);
    },
  });
  const cancel = (): void => void navigate(paths.account);
  return (
    <PageForm
      form={form}
      actions={<FormActions form={form} action={t('password.change')} onCancel={cancel} />}
    >
      <Columns>
        <TextField
          {...form.field('currentPassword')}
          label={t('factors.currentPassword')}
          type="password"
          autoFocus
        />
      </Columns>
      <NewPasswordFields form={form} rules={rules} />
    </PageForm>
  );
}

export default function ChangePasswordPage(): ReactNode {
  const settings = useOperation(companies.settings, {});
  const hasNone = useOperation(factors.mine, {}).data?.rows.some(
    ({ factor, enrolled }) => factor === 'password' && !enrolled,
  );
  return (
    <Page title={t('password.change')} summary={t('password.summary')} isNarrow>
      {hasNone ? (
        <Alert tone="info">{t('password.none')}</Alert>
      ) : (
        <Card>
          <Loaded query={settings}>
            {({ password }) => <ChangePasswordForm policy={password} />}
          </Loaded>
        </Card>
      )}
    </Page>
  );
}
