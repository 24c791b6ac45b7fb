import type { ReactNode } from 'react';
import { useNavigate } from 'react-router-dom';
import { companies, type PasswordPolicy } from '../../../contract/companies/index.ts';
import { message, paths } from '../../../contract/core/index.ts';
import { factors } from '../../../contract/factors/index.ts';
import { sessions } from '../../../contract/sessions/index.ts';
import { t, useOperation, useOperator, useWrite } from '../../core/index.ts';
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
} from '../../ui/index.ts';
import { NewPasswordFields, newPasswordProblems } from '../factors/index.ts';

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

export function ChangePasswordPage(): ReactNode {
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
