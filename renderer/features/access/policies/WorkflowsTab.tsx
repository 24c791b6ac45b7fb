import { ListChecks } from 'lucide-react';
import type { ReactNode } from 'react';
import { anyOf, policies, type Workflow } from '#contract/access/policies';
import { t, useOperation, useWrite } from '#renderer/core';
import { Card, ExportMenu, Item, ItemList, Loaded, Text } from '#renderer/ui';
import { AddButton, ItemMenu, Lead } from './parts.tsx';
import { useFactorLabel, WorkflowDialog } from './WorkflowDialog.tsx';

function WorkflowItem({ workflow }: { workflow: Workflow }): ReactNode {
  const write = useWrite();
  const labelOf = useFactorLabel();
  const { workflowId, name, first, second, rules } = workflow;
  const factors = { first: anyOf(first.map(labelOf)), second: anyOf(second.map(labelOf)) };
  const alone = first.includes('badge') ? 'aloneWithBadge' : 'alone';
  return (
    <Item
      icon={ListChecks}
      title={name}
      note={t(`policies.workflow.says.${second.length > 0 ? 'both' : alone}`, factors)}
    >
      <Text muted>{t('policies.ruleCount', { count: rules })}</Text>
      <ItemMenu
        name={name}
        editor={(onClose) => <WorkflowDialog workflow={workflow} onClose={onClose} />}
        onDelete={() => write(policies.deleteWorkflow, { workflowId })}
      />
    </Item>
  );
}

export function WorkflowsTab(): ReactNode {
  const query = useOperation(policies.workflows, {});
  return (
    <>
      <Lead text={t('policies.workflow.intro')}>
        <ExportMenu list={policies.workflows} filter={{}} />
        <AddButton
          label={t('policies.workflow.add')}
          editor={(onClose) => <WorkflowDialog onClose={onClose} />}
        />
      </Lead>
      <Card isFlush>
        <Loaded query={query}>
          {({ rows }) => (
            <ItemList
              firstUse={{
                icon: ListChecks,
                title: t('policies.workflow.none'),
                hint: t('policies.workflow.noneHint'),
              }}
            >
              {rows.map((workflow) => (
                <WorkflowItem key={workflow.workflowId} workflow={workflow} />
              ))}
            </ItemList>
          )}
        </Loaded>
      </Card>
    </>
  );
}
