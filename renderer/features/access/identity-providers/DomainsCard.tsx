import { Globe, Plus } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { identityProviders, type Domain } from '#contract/access/identity-providers';
import { formatTime, t, useMay, useOperation, useWrite } from '#renderer/core';
import {
  ActionsMenu,
  Button,
  Card,
  ConfirmDialog,
  CopyList,
  FormDialog,
  Item,
  ItemList,
  Loaded,
  notify,
  Pill,
  TextField,
  useForm,
} from '#renderer/ui';

type Task = { kind: 'add' } | { kind: 'prove' | 'remove'; domain: Domain };

interface TaskProps {
  onTask: (next: Task | undefined) => void;
}

function AddDialog({ onTask }: TaskProps): ReactNode {
  const write = useWrite();
  const form = useForm({
    initial: { domainName: '' },
    submit: async (input) =>
      onTask({ kind: 'prove', domain: await write(identityProviders.addDomain, input) }),
  });
  return (
    <FormDialog
      title={t('idp.domains.add')}
      form={form}
      action={t('common.continue')}
      onClose={() => onTask(undefined)}
    >
      <TextField
        {...form.field('domainName')}
        label={t('idp.domains.name')}
        hint={t('idp.domains.nameHint')}
        autoFocus
      />
    </FormDialog>
  );
}

function ProveDialog({ domain, onTask }: TaskProps & { domain: Domain }): ReactNode {
  const write = useWrite();
  const { domainId, domainName: name } = domain;
  const form = useForm({
    initial: {},
    async submit() {
      await write(identityProviders.checkDomain, { domainId });
      notify('good', t('idp.domains.proved', { name }));
      onTask(undefined);
    },
  });
  return (
    <FormDialog
      title={t('idp.domains.proveNamed', { name })}
      form={form}
      action={t('idp.domains.check')}
      onClose={() => onTask(undefined)}
      isWide
    >
      <p>{t('idp.domains.publish')}</p>
      <CopyList
        items={[
          [t('idp.domains.recordName'), domain.recordName],
          [t('idp.domains.recordValue'), domain.recordValue],
        ]}
      />
    </FormDialog>
  );
}

function DomainItem({ domain, onTask }: TaskProps & { domain: Domain }): ReactNode {
  const mayEdit = useMay()(identityProviders.addDomain);
  const { domainName: name, provenAt } = domain;
  const note = provenAt
    ? t('idp.domains.provenOn', { date: formatTime(provenAt, 'date') })
    : t('idp.domains.waiting');
  return (
    <Item icon={Globe} title={name} note={note}>
      <Pill tone={provenAt ? 'good' : 'caution'}>
        {t(provenAt ? 'idp.domains.proven' : 'idp.domains.unproven')}
      </Pill>
      {mayEdit && !provenAt && (
        <Button isSmall onPress={() => onTask({ kind: 'prove', domain })}>
          {t('idp.domains.prove')}
        </Button>
      )}
      <ActionsMenu
        label={t('idp.actions', { name })}
        actions={[
          mayEdit && {
            label: t('common.remove'),
            isDanger: true,
            run: () => onTask({ kind: 'remove', domain }),
          },
        ]}
      />
    </Item>
  );
}

export function DomainsCard(): ReactNode {
  const write = useWrite();
  const query = useOperation(identityProviders.domains, {});
  const [task, setTask] = useState<Task>();
  const add = useMay()(identityProviders.addDomain) && (
    <Button isSmall icon={Plus} onPress={() => setTask({ kind: 'add' })}>
      {t('idp.domains.add')}
    </Button>
  );
  return (
    <Card title={t('idp.domains.title')} actions={add} isFlush>
      <Loaded query={query}>
        {({ rows }) => (
          <ItemList
            firstUse={{ icon: Globe, title: t('idp.domains.none'), hint: t('idp.domains.why') }}
          >
            {rows.map((domain) => (
              <DomainItem key={domain.domainId} domain={domain} onTask={setTask} />
            ))}
          </ItemList>
        )}
      </Loaded>
      {task?.kind === 'add' && <AddDialog onTask={setTask} />}
      {task?.kind === 'prove' && <ProveDialog domain={task.domain} onTask={setTask} />}
      {task?.kind === 'remove' && (
        <ConfirmDialog
          title={t('idp.domains.removeNamed', { name: task.domain.domainName })}
          action={t('common.remove')}
          isDanger
          onClose={() => setTask(undefined)}
          onConfirm={() =>
            write(identityProviders.removeDomain, { domainId: task.domain.domainId })
          }
        >
          {t('idp.domains.removeBody')}
        </ConfirmDialog>
      )}
    </Card>
  );
}
