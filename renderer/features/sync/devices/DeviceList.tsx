import { MonitorSmartphone } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useNavigate } from 'react-router-dom';
import { paths } from '#contract/platform/core';
import { devices, deviceView, type Device } from '#contract/sync/devices';
import { t, useMay, useOperation, useRows, useWrite } from '#renderer/core';
import {
  CountFilter,
  DataTable,
  ExportMenu,
  FilterChips,
  FormDialog,
  notify,
  Row,
  SearchBox,
  SelectField,
  SelectionBar,
  useForm,
  useTableState,
  type Closable,
} from '#renderer/ui';
import { deviceColumns, noGroup, useGroupOptions } from './describe.tsx';

const columns = Object.values(deviceColumns);

function MoveDialog({
  chosen,
  onDone,
  onClose,
}: Closable<{ chosen: Device[]; onDone: () => void }>): ReactNode {
  const write = useWrite();
  const form = useForm({
    initial: { group: chosen[0]?.workstationGroupId ?? noGroup },
    async submit({ group }) {
      const { changed } = await write(devices.move, {
        deviceIds: chosen.map(({ deviceId }) => deviceId),
        workstationGroupId: group === noGroup ? null : group,
      });
      notify('good', t('devices.move.done', { count: changed }));
      onDone();
      onClose();
    },
  });
  return (
    <FormDialog
      {...{ form, onClose }}
      title={t('devices.move.title', { count: chosen.length })}
      action={t('devices.move.confirm')}
    >
      <SelectField
        {...form.field('group')}
        label={t('devices.fields.workstationGroup')}
        hint={t('devices.move.hint')}
        options={useGroupOptions(t('devices.noGroup'))}
      />
    </FormDialog>
  );
}

export function DeviceList(): ReactNode {
  const navigate = useNavigate();
  const mayManage = useMay()(devices.move);
  const state = useTableState();
  const filter = {
    search: state.filter('search'),
    view: deviceView.safeParse(state.filter('view')).data ?? 'all',
    workstationGroupId: state.filter('group') || undefined,
  };
  const query = useRows(devices.list, { ...filter, page: state.page });
  const counts = useOperation(devices.counts, {}).data;
  const group = useGroupOptions().find(({ value }) => value === filter.workstationGroupId);
  const [chosen, setChosen] = useState<Device[]>([]);
  const [isMoving, setMoving] = useState(false);
  const workstations = chosen.filter(({ kind }) => kind === 'workstation');
  const move = { label: t('devices.move.action'), run: () => setMoving(true) };

  return (
    <>
      <Row justify="between">
        <SearchBox
          label={t('devices.search')}
          placeholder={t('devices.searchHint')}
          {...state.search}
        />
        <ExportMenu list={devices.list} filter={filter} />
      </Row>
      <Row>
        <CountFilter
          label={t('devices.fields.kind')}
          value={filter.view}
          onChange={(view) => state.setFilter('view', view === 'all' ? '' : view)}
          options={deviceView.options.map((value) => ({
            value,
            count: counts?.[value],
            label: t(`devices.views.${value}`),
          }))}
        />
        <FilterChips
          chips={
            group ? [{ label: group.label, onRemove: () => state.setFilter('group', '') }] : []
          }
        />
      </Row>
      <DataTable
        {...{ query, columns }}
        label={t('devices.tabs.all')}
        idOf={(device) => device.deviceId}
        onOpen={({ deviceId }) => void navigate(paths.device(deviceId))}
        selection={mayManage ? { items: chosen, onChange: setChosen } : undefined}
        state={state}
        firstUse={{
          icon: MonitorSmartphone,
          title: t('devices.none'),
          hint: t('devices.noneHint'),
        }}
      />
      <SelectionBar
        count={chosen.length}
        actions={workstations.length > 0 ? [move] : []}
        onClear={() => setChosen([])}
      />
      {isMoving && (
        <MoveDialog
          chosen={workstations}
          onDone={() => setChosen([])}
          onClose={() => setMoving(false)}
        />
      )}
    </>
  );
}
