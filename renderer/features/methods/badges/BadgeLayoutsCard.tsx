import { Binary, Plus } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { badges, customLayout, type CustomLayout } from '#contract/methods/badges';
import { companies } from '#contract/platform/companies';
import { parseInput } from '#contract/platform/core';
import { t, useMay, useOperation, useWrite } from '#renderer/core';
import {
  Button,
  Card,
  Columns,
  ConfirmDialog,
  FormDialog,
  Item,
  ItemList,
  Loaded,
  Switch,
  TextField,
  useForm,
  type Closable,
} from '#renderer/ui';

const numbers = ['facilityStart', 'facilityBits', 'cardStart', 'cardBits'] as const;

function AddLayoutDialog({
  onAdd,
  onClose,
}: Closable<{ onAdd: (layout: CustomLayout) => Promise<unknown> }>): ReactNode {
  const form = useForm({
    initial: {
      name: '',
      length: '',
      facilityStart: '1',
      facilityBits: '',
      cardStart: '',
      cardBits: '',
      hasParity: true,
    },
    async submit({ name, hasParity, ...typed }) {
      const counts = Object.entries(typed).map(([field, text]) => [field, Number(text)]);
      await onAdd(parseInput(customLayout, { name, hasParity, ...Object.fromEntries(counts) }));
      onClose();
    },
  });
  return (
    <FormDialog
      title={t('badges.layouts.add')}
      form={form}
      action={t('badges.layouts.add')}
      onClose={onClose}
    >
      <p>{t('badges.layouts.counting')}</p>
      <Columns>
        <TextField {...form.field('name')} label={t('badges.layouts.fields.name')} autoFocus />
        {(['length', ...numbers] as const).map((name) => (
          <TextField
            key={name}
            {...form.field(name)}
            label={t(`badges.layouts.fields.${name}`)}
            inputMode="numeric"
          />
        ))}
      </Columns>
      <Switch
        {...form.field('hasParity')}
        label={t('badges.layouts.fields.hasParity')}
        hint={t('badges.layouts.parityHint')}
      />
    </FormDialog>
  );
}

export function BadgeLayoutsCard(): ReactNode {
  const write = useWrite();
  const mayChange = useMay()(badges.saveLayouts);
  const query = useOperation(badges.layouts, {});
  const [task, setTask] = useState<'add' | CustomLayout | null>(null);
  if (!useOperation(companies.settings, {}).data?.allowAdminCustomizeBadges) return null;

  const rows = query.data?.rows ?? [];
  const close = (): void => setTask(null);
  const add = mayChange && query.data && (
    <Button isSmall icon={Plus} onPress={() => setTask('add')}>
      {t('badges.layouts.add')}
    </Button>
  );
  return (
    <Card title={t('badges.layouts.title')} actions={add} isFlush>
      <Loaded query={query}>
        {() => (
          <ItemList
            firstUse={{
              icon: Binary,
              title: t('badges.layouts.none'),
              hint: t('badges.layouts.noneHint'),
            }}
          >
            {rows.map((layout) => (
              <Item
                key={layout.name}
                icon={Binary}
                title={layout.name}
                note={t('badges.layouts.note', layout)}
              >
                {mayChange && (
                  <Button isSmall onPress={() => setTask(layout)}>
                    {t('common.remove')}
                  </Button>
                )}
              </Item>
            ))}
          </ItemList>
        )}
      </Loaded>
      {task === 'add' && (
        <AddLayoutDialog
          onAdd={(layout) => write(badges.saveLayouts, { rows: [...rows, layout] })}
          onClose={close}
        />
      )}
      {task && task !== 'add' && (
        <ConfirmDialog
          title={t('badges.layouts.remove', task)}
          action={t('common.remove')}
          isDanger
          onClose={close}
          onConfirm={() =>
            write(badges.saveLayouts, { rows: rows.filter(({ name }) => name !== task.name) })
          }
        >
          {t('badges.layouts.removeBody')}
        </ConfirmDialog>
      )}
    </Card>
  );
}
