import { Folder } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { categories, type Category } from '#contract/access/applications';
import { t, useOperation, useWrite } from '#renderer/core';
import {
  ActionsMenu,
  Button,
  Card,
  ConfirmDialog,
  Dialog,
  FormDialog,
  Item,
  ItemList,
  Loaded,
  Row,
  Stack,
  TextField,
  useForm,
  type Closable,
} from '#renderer/ui';

function NameDialog({ category, onClose }: Closable<{ category?: Category }>) {
  const write = useWrite();
  const form = useForm({
    initial: { categoryName: category?.categoryName ?? '' },
    submit: (name) =>
      write(categories.save, { categoryId: category?.categoryId, ...name }).then(onClose),
  });
  const action = t(category ? 'applications.categories.rename' : 'applications.categories.add');
  return (
    <FormDialog title={action} action={action} form={form} onClose={onClose}>
      <TextField {...form.field('categoryName')} label={t('applications.name')} autoFocus />
    </FormDialog>
  );
}

type Task = { name: 'name'; category?: Category } | { name: 'delete'; category: Category };

export function CategoriesDialog({ onClose }: { onClose: () => void }): ReactNode {
  const write = useWrite();
  const query = useOperation(categories.list, {});
  const [task, setTask] = useState<Task>();
  const endTask = (): void => setTask(undefined);

  const itemFor = (category: Category): ReactNode => (
    <Item
      key={category.categoryId}
      icon={Folder}
      title={category.categoryName}
      note={t('applications.categories.holds', { count: category.applications })}
    >
      <ActionsMenu
        label={t('applications.categories.actions', category)}
        actions={[
          {
            label: t('applications.categories.rename'),
            run: () => setTask({ name: 'name', category }),
          },
          {
            label: t('applications.delete.action'),
            isDanger: true,
            run: () => setTask({ name: 'delete', category }),
          },
        ]}
      />
    </Item>
  );
  return (
    <Dialog title={t('applications.categories.title')} onClose={onClose}>
      <Stack>
        <Card isFlush>
          <Loaded query={query}>
            {({ rows }) => (
              <ItemList
                firstUse={{
                  icon: Folder,
                  title: t('applications.categories.noneYet'),
                  hint: t('applications.categories.hint'),
                }}
                isCompact
              >
                {rows.map(itemFor)}
              </ItemList>
            )}
          </Loaded>
        </Card>
        <Row justify="end">
          <Button onPress={onClose}>{t('common.close')}</Button>
          <Button variant="primary" onPress={() => setTask({ name: 'name' })}>
            {t('applications.categories.add')}
          </Button>
        </Row>
      </Stack>
      {task?.name === 'name' && <NameDialog category={task.category} onClose={endTask} />}
      {task?.name === 'delete' && (
        <ConfirmDialog
          title={t('applications.delete.title', { name: task.category.categoryName })}
          action={t('applications.delete.action')}
          isDanger
          onClose={endTask}
          onConfirm={() => write(categories.delete, { categoryId: task.category.categoryId })}
        >
          {t('applications.categories.deleteBody')}
        </ConfirmDialog>
      )}
    </Dialog>
  );
}
