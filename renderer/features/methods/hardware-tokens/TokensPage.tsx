import { Plus, RectangleEllipsis, Upload, Usb } from 'lucide-react';
import { useMemo, useState, type ReactNode } from 'react';
import { useNavigate } from 'react-router-dom';
import { hardwareTokens, tokenState, type Token } from '#contract/methods/hardware-tokens';
import { message, paths } from '#contract/platform/core';
import { formatTime, t, useMay, useOperation, useRows } from '#renderer/core';
import {
  Alert,
  Button,
  CountFilter,
  DataTable,
  ExportMenu,
  Page,
  Row,
  SearchBox,
  SelectionBar,
  Text,
  TwoLines,
  useTableState,
  type TableColumn,
} from '#renderer/ui';
import { AddTokenDialog } from './AddTokenDialog.tsx';
import { ModelDialog } from './ModelDialog.tsx';
import { driftOf, importPath, makeOf, shapeOf, TokenStatus } from './describe.tsx';
import { DeleteDialog, IdentifyDialog } from './dialogs.tsx';
import { TokenActions, useTokenTask, type TokenTask } from './TokenActions.tsx';

const columnsFor = (onTask: (task: TokenTask) => void): TableColumn<Token>[] => [
  {
    header: t('tokens.token'),
    cell: (token) => (
      <TwoLines strong note={makeOf(token)}>
        <Text number>{token.serial}</Text>
      </TwoLines>
    ),
  },
  {
    header: t('tokens.type'),
    noWrap: true,
    cell: (token) => <TwoLines note={driftOf(token)}>{shapeOf(token)}</TwoLines>,
  },
  {
    header: t('tokens.holder'),
    cell: ({ holder, state }) =>
      holder ? (
        <TwoLines note={state === 'lost' ? t('tokens.lastHeld') : holder.userName}>
          {holder.fullName}
        </TwoLines>
      ) : (
        <Text muted>—</Text>
      ),
  },
  {
    header: t('tokens.lastUsed'),
    noWrap: true,
    cell: ({ lastUsedAt }) =>
      lastUsedAt ? formatTime(lastUsedAt, 'date') : <Text muted>{t('tokens.never')}</Text>,
  },
  {
    header: t('tokens.status'),
    noWrap: true,
    cell: (token) => (
      <Row justify="between">
        <TokenStatus token={token} />
        <TokenActions token={token} onTask={onTask} />
      </Row>
    ),
  },
];

export default function TokensPage(): ReactNode {
  const navigate = useNavigate();
  const mayManage = useMay()(hardwareTokens.add);
  const state = useTableState();
  const filter = {
    search: state.filter('search'),
    state: tokenState.safeParse(state.filter('state')).data,
  };
  const query = useRows(hardwareTokens.list, { ...filter, page: state.page });
  const counts = useOperation(hardwareTokens.counts, {}).data;
  const all = counts && counts.available + counts.assigned + counts.lost;

  const { start, dialog } = useTokenTask();
  const columns = useMemo(() => columnsFor(start), [start]);
  const [chosen, setChosen] = useState<Token[]>([]);
  const [open, setOpen] = useState<
    'add' | 'identify' | 'delete' | 'model' | 'missingModels' | null
  >(null);
  const onClose = (): void => setOpen(null);

  const title = message('menu', 'tokens');
  const actions = (
    <>
      <ExportMenu list={hardwareTokens.list} filter={filter} />
      {mayManage && (
        <>
          <Button icon={Plus} onPress={() => setOpen('add')}>
            {t('tokens.add.action')}
          </Button>
          <Button variant="primary" icon={Upload} onPress={() => void navigate(importPath)}>
            {t('tokens.import.action')}
          </Button>
        </>
      )}
    </>
  );
  return (
    <Page title={title} summary={t('tokens.summary')} actions={actions}>
      <Row justify="between">
        <SearchBox
          label={t('tokens.search')}
          placeholder={t('tokens.searchHint')}
          {...state.search}
        />
        <Button variant="quiet" icon={Usb} onPress={() => setOpen('identify')}>
          {t('tokens.identify.action')}
        </Button>
      </Row>
      <CountFilter
        label={t('tokens.status')}
        value={filter.state ?? 'all'}
        onChange={(value) => state.setFilter('state', value === 'all' ? '' : value)}
        options={(['all', ...tokenState.options] as const).map((value) => ({
          value,
          count: value === 'all' ? all : counts?.[value],
          label: t(`tokens.states.${value}`),
        }))}
      />
      {mayManage && !!counts?.withoutModel && (
        <Alert
          tone="neutral"
          action={
            <Button isSmall onPress={() => setOpen('missingModels')}>
              {t('tokens.model.action')}
            </Button>
          }
        >
          {t('tokens.model.missing', { count: counts.withoutModel })}
        </Alert>
      )}
      <DataTable
        {...{ query, columns }}
        label={title}
        idOf={(token) => token.tokenId}
        onOpen={({ holder }) => holder && void navigate(paths.person(holder.uniqueUserId))}
        selection={mayManage ? { items: chosen, onChange: setChosen } : undefined}
        state={state}
        firstUse={{
          icon: RectangleEllipsis,
          title: t('tokens.none'),
          hint: mayManage ? t('tokens.noneHint') : undefined,
        }}
      />
      <SelectionBar
        count={chosen.length}
        actions={[
          { label: t('tokens.model.action'), run: () => setOpen('model') },
          { label: t('tokens.delete.action'), isDanger: true, run: () => setOpen('delete') },
        ]}
        onClear={() => setChosen([])}
      />
      {dialog}
      {open === 'add' && <AddTokenDialog onClose={onClose} />}
      {open === 'identify' && <IdentifyDialog onClose={onClose} />}
      {(open === 'model' || open === 'missingModels') && (
        <ModelDialog
          {...(open === 'model'
            ? { chosen, count: chosen.length }
            : { count: counts?.withoutModel ?? 0 })}
          onClose={onClose}
          onDone={() => setChosen([])}
        />
      )}
      {open === 'delete' && (
        <DeleteDialog chosen={chosen} onClose={onClose} onDone={() => setChosen([])} />
      )}
    </Page>
  );
}
