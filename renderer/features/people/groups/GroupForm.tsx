import type { ReactNode } from 'react';
import { useNavigate } from 'react-router-dom';
import { groups, type Group } from '#contract/people/groups';
import { paths } from '#contract/platform/core';
import { t, useWrite } from '#renderer/core';
import {
  Card,
  FormActions,
  FormDialog,
  notify,
  Page,
  PageForm,
  TextField,
  useForm,
  type Closable,
  type FormHandle,
} from '#renderer/ui';

function GroupFields({
  form,
}: {
  form: FormHandle<{ groupName: string; description: string }>;
}): ReactNode {
  return (
    <>
      <TextField {...form.field('groupName')} label={t('groups.name')} autoFocus />
      <TextField
        {...form.field('description')}
        label={t('groups.description')}
        hint={t('common.optional')}
      />
    </>
  );
}

export default function AddGroupPage(): ReactNode {
  const write = useWrite();
  const navigate = useNavigate();
  const form = useForm({
    initial: { groupName: '', description: '' },
    async submit(fields) {
      const { groupId, groupName: name } = await write(groups.add, fields);
      notify('good', t('groups.saved', { name }));
      await navigate(paths.group(groupId), { replace: true });
    },
  });
  const cancel = (): void => void navigate(paths.groups);
  return (
    <Page title={t('groups.add')} summary={t('groups.addSummary')} isNarrow>
      <Card>
        <PageForm
          form={form}
          actions={<FormActions form={form} action={t('groups.add')} onCancel={cancel} />}
        >
          <GroupFields form={form} />
        </PageForm>
      </Card>
    </Page>
  );
}

export function EditGroupDialog({ group, onClose }: Closable<{ group: Group }>): ReactNode {
  const write = useWrite();
  const { groupId, groupName, description } = group;
  const form = useForm({
    initial: { groupName, description: description ?? '' },
    async submit(fields) {
      await write(groups.edit, { groupId, ...fields });
      notify('good', t('groups.saved', { name: fields.groupName }));
      onClose();
    },
  });
  return (
    <FormDialog title={t('groups.edit', { name: groupName })} form={form} onClose={onClose}>
      <GroupFields form={form} />
    </FormDialog>
  );
}
