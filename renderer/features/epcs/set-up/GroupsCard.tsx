import { useState, type ReactNode } from 'react';
import { epcs, type SetUp } from '#contract/epcs';
import { groups } from '#contract/people/groups';
import { t, useMay, useWrite } from '#renderer/core';
import { GroupField } from '#renderer/features/people/groups';
import {
  Button,
  Card,
  Details,
  FormDialog,
  Note,
  Stack,
  useForm,
  type Closable,
} from '#renderer/ui';

const kinds = ['enrollerGroup', 'physicianGroup'] as const;

function GroupsDialog({ setUp, onClose }: Closable<{ setUp: SetUp }>): ReactNode {
  const write = useWrite();
  const form = useForm({
    initial: {
      enrollerGroup: setUp.enrollerGroup?.groupId ?? null,
      physicianGroup: setUp.physicianGroup?.groupId ?? null,
    },
    async submit(chosen): Promise<void> {
      const idOf = async (kind: (typeof kinds)[number]): Promise<string> => {
        const groupId =
          chosen[kind] ??
          (await write(groups.add, { groupName: t(`epcs.groups.names.${kind}`) })).groupId;
        // So that another try does not make it again.
        form.set({ [kind]: groupId });
        return groupId;
      };
      await write(epcs.saveSettings, {
        enrollerGroupId: await idOf('enrollerGroup'),
        physicianGroupId: await idOf('physicianGroup'),
      });
      onClose();
    },
  });
  return (
    <FormDialog title={t('epcs.groups.title')} form={form} onClose={onClose}>
      {kinds.map((kind) => (
        <GroupField
          key={kind}
          {...form.field(kind)}
          label={t(`epcs.fields.${kind}`)}
          placeholder={t('epcs.groups.willMake', { name: t(`epcs.groups.names.${kind}`) })}
          error={form.failure?.fields?.[`${kind}Id`]}
        />
      ))}
    </FormDialog>
  );
}

export function GroupsCard({ setUp }: { setUp: SetUp }): ReactNode {
  const [isEditing, setEditing] = useState(false);
  const edit = useMay()(epcs.saveSettings) && (
    <Button isSmall onPress={() => setEditing(true)}>
      {t('common.edit')}
    </Button>
  );
  return (
    <Card title={t('epcs.groups.title')} actions={edit}>
      <Stack gap={3}>
        <Details items={kinds.map((kind) => [t(`epcs.fields.${kind}`), setUp[kind]?.groupName])} />
        <Note>{t('epcs.groups.hint')}</Note>
      </Stack>
      {isEditing && <GroupsDialog setUp={setUp} onClose={() => setEditing(false)} />}
    </Card>
  );
}
