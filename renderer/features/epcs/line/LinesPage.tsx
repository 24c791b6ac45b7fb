import { Ellipsis, IdCard, ListOrdered, Plus, Stethoscope } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useNavigate } from 'react-router-dom';
import { enrolmentLine, type Line } from '#contract/epcs';
import { message } from '#contract/platform/core';
import { t, useOperation, useWrite } from '#renderer/core';
import {
  Button,
  Card,
  ConfirmDialog,
  Item,
  ItemList,
  Loaded,
  Menu,
  Page,
  Pill,
} from '#renderer/ui';
import { epcsPaths } from '../paths.ts';
import { LineDialog } from './LineDialog.tsx';

export default function LinesPage(): ReactNode {
  const write = useWrite();
  const navigate = useNavigate();
  const query = useOperation(enrolmentLine.list, {});
  const [editing, setEditing] = useState<{ line?: Line } | null>(null);
  const [removing, setRemoving] = useState<Line | null>(null);

  const add = (
    <Button icon={Plus} onPress={() => setEditing({})}>
      {t('line.add')}
    </Button>
  );
  return (
    <Page title={message('menu', 'line')} summary={t('line.summary')} actions={add} isNarrow>
      <Card isFlush>
        <Loaded query={query}>
          {({ rows }) => (
            <ItemList firstUse={{ icon: ListOrdered, title: t('line.none') }}>
              {rows.map(({ groupName, waiting, ...line }, index) => (
                <Item
                  key={line.lineId}
                  icon={line.groupId ? IdCard : Stethoscope}
                  title={line.name}
                  note={[
                    groupName ?? t('line.roster'),
                    ...line.steps.map((step) => t(`line.steps.${step}`)),
                  ].join(' · ')}
                >
                  <Pill tone={waiting > 0 ? 'info' : 'neutral'}>
                    {t('line.waiting', { count: waiting })}
                  </Pill>
                  <Button
                    variant={index === 0 ? 'primary' : 'secondary'}
                    aria-label={t('line.openNamed', line)}
                    onPress={() => void navigate(epcsPaths.desk(line.lineId))}
                  >
                    {t('line.open')}
                  </Button>
                  <Menu
                    trigger={
                      <Button
                        variant="quiet"
                        icon={Ellipsis}
                        aria-label={t('line.actions', line)}
                      />
                    }
                    groups={[
                      {
                        actions: [
                          { label: t('common.edit'), run: () => setEditing({ line }) },
                          {
                            label: t('line.remove.action'),
                            isDanger: true,
                            run: () => setRemoving(line),
                          },
                        ],
                      },
                    ]}
                  />
                </Item>
              ))}
            </ItemList>
          )}
        </Loaded>
      </Card>
      {editing && <LineDialog line={editing.line} onClose={() => setEditing(null)} />}
      {removing && (
        <ConfirmDialog
          title={t('line.remove.title', removing)}
          action={t('line.remove.action')}
          isDanger
          onConfirm={() => write(enrolmentLine.remove, { lineId: removing.lineId })}
          onClose={() => setRemoving(null)}
        >
          {t('line.remove.body')}
        </ConfirmDialog>
      )}
    </Page>
  );
}
