import { ChartPie, CircleCheck, TriangleAlert, UserPlus } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Link, useNavigate } from 'react-router-dom';
import type { User } from '#contract/people/users';
import { paths } from '#contract/platform/core';
import { dashboard, newArrivalsPageSize, type Slices } from '#contract/support/dashboard';
import { formatNumber, t, textOr, useMay, useOperation, useRows } from '#renderer/core';
import { UserLine, UserStatus } from '#renderer/features/people/users';
import {
  Card,
  CountFilter,
  DataTable,
  EmptyState,
  ExportMenu,
  Item,
  ItemList,
  Loaded,
  NewButton,
  Page,
  Text,
  useTableState,
  type TableColumn,
} from '#renderer/ui';
import { Donut, SignInBars } from './charts.tsx';
import styles from './Dashboard.module.css';

function Attention(): ReactNode {
  const query = useOperation(dashboard.attention, {});
  return (
    <Card title={t('dashboard.attention.title')} isFlush>
      <Loaded query={query}>
        {({ rows }) => (
          <ItemList isCompact>
            {rows.map(({ kind, count, link }) => (
              <Item
                key={kind}
                icon={TriangleAlert}
                tone="caution"
                title={
                  <Link to={link}>
                    {textOr(`dashboard.attention.kinds.${kind}`, kind, { count })}
                  </Link>
                }
              />
            ))}
            {rows.length === 0 && (
              <Item icon={CircleCheck} tone="good" title={t('dashboard.attention.none')} />
            )}
          </ItemList>
        )}
      </Loaded>
    </Card>
  );
}

function Tile({
  label,
  total,
  to,
}: {
  label: string;
  total: number | null;
  to: string;
}): ReactNode {
  if (total === null) {
    return (
      <div className={styles.tile} role="link" aria-disabled>
        {label}
        <Text small>{t('dashboard.notAllowed')}</Text>
      </div>
    );
  }
  return (
    <Link className={styles.tile} to={to}>
      {label} <b>{formatNumber(total)}</b>
    </Link>
  );
}

function Share({
  name,
  slices,
}: {
  name: 'mobileDevices' | 'factors' | 'endpoints' | 'applications';
  slices: Slices;
}): ReactNode {
  const title = t(`dashboard.${name}.title`);
  const section = name === 'factors' ? 'factors.names' : 'dashboard.platforms';
  return (
    <Card title={title}>
      {slices.length === 0 ? (
        <EmptyState icon={ChartPie} title={t(`dashboard.${name}.none`)} />
      ) : (
        <Donut
          label={title}
          slices={slices.map((slice) => ({
            ...slice,
            label:
              name === 'applications' ? slice.name : textOr(`${section}.${slice.name}`, slice.name),
          }))}
        />
      )}
    </Card>
  );
}

function SignIns(): ReactNode {
  const [span, setSpan] = useState<'7' | '30' | '90'>('30');
  const query = useRows(dashboard.signIns, { days: Number(span) });
  const used = useRows(dashboard.applications, { days: Number(span) });
  const spans = (
    <CountFilter
      label={t('dashboard.span')}
      value={span}
      onChange={setSpan}
      options={(['7', '30', '90'] as const).map((value) => ({
        value,
        label: t('dashboard.days', { days: value }),
        count: undefined,
      }))}
    />
  );
  return (
    <div className={styles.signIns}>
      <Card title={t('dashboard.signIns')} actions={spans}>
        <Loaded query={query}>{({ rows }) => <SignInBars days={rows} />}</Loaded>
      </Card>
      <Loaded query={used}>{({ rows }) => <Share name="applications" slices={rows} />}</Loaded>
    </div>
  );
}

const arrivalColumns: TableColumn<User>[] = [
  { header: t('users.fields.name'), cell: (user) => <UserLine user={user} note={user.userName} /> },
  { header: t('users.fields.email'), cell: (user) => user.email },
  { header: t('users.fields.role'), cell: (user) => user.roleName },
  { header: t('users.fields.status'), cell: (user) => <UserStatus user={user} /> },
];

function NewArrivals(): ReactNode {
  const navigate = useNavigate();
  const state = useTableState(newArrivalsPageSize);
  const query = useRows(dashboard.newArrivals, { page: state.page });
  const title = t('dashboard.arrivals.title');
  return (
    <DataTable
      title={title}
      actions={<ExportMenu list={dashboard.newArrivals} filter={{}} isSmall />}
      label={title}
      query={query}
      columns={arrivalColumns}
      idOf={(user) => user.uniqueUserId}
      onOpen={(user) => void navigate(paths.person(user.uniqueUserId))}
      state={state}
      firstUse={{ icon: UserPlus, title: t('dashboard.arrivals.none') }}
    />
  );
}

export default function DashboardPage(): ReactNode {
  const query = useOperation(dashboard.details, {});
  const navigate = useNavigate();
  const add = useMay()('users.add') && (
    <NewButton label={t('users.add')} onPress={() => void navigate(paths.addUser)} />
  );
  return (
    <Page title={t('dashboard.title')} actions={add}>
      <Attention />
      <Loaded query={query}>
        {(details) => (
          <div className={styles.three}>
            <Tile label={t('dashboard.totalUsers')} total={details.totalUsers} to={paths.users} />
            <Tile
              label={t('dashboard.totalGroups')}
              total={details.totalGroups}
              to={paths.groups}
            />
            <Tile
              label={t('dashboard.totalAdmins')}
              total={details.totalAdmins}
              to={paths.administrators}
            />
            {(['factors', 'endpoints', 'mobileDevices'] as const).map((name) => (
              <Share key={name} name={name} slices={details[name]} />
            ))}
          </div>
        )}
      </Loaded>
      <SignIns />
      <NewArrivals />
    </Page>
  );
}
