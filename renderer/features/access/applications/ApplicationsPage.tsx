import { AppWindow } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useNavigate } from 'react-router-dom';
import {
  applicationKind,
  applications,
  categories,
  type Application,
} from '#contract/access/applications';
import { t, useMay, useOperation, useRows } from '#renderer/core';
import {
  Button,
  DataTable,
  ExportMenu,
  NewButton,
  Page,
  Pill,
  SearchBox,
  SelectField,
  TwoLines,
  useTableState,
  type TableColumn,
} from '#renderer/ui';
import styles from './Application.module.css';
import { ApplicationIcon } from './ApplicationIcon.tsx';
import { CategoriesDialog } from './CategoriesDialog.tsx';
import { applicationPath, chooseKindPath } from './path.ts';

function whoMayUse({ isForEveryone, assignedGroups, assignedPeople }: Application): string {
  if (isForEveryone) return t('applications.who.everyone');
  const parts = [
    assignedGroups && t('applications.who.groups', { count: assignedGroups }),
    assignedPeople && t('applications.who.people', { count: assignedPeople }),
  ];
  return parts.filter(Boolean).join(', ') || t('applications.who.nobody');
}

const columns: TableColumn<Application>[] = [
  {
    header: t('applications.name'),
    isWide: true,
    cell: (application) => (
      <div className={styles.named}>
        <ApplicationIcon application={application} />
        <TwoLines strong note={application.description}>
          {application.name}
        </TwoLines>
      </div>
    ),
  },
  {
    header: t('applications.kindAndCategory'),
    noWrap: true,
    cell: ({ kind, categoryName }) => (
      <TwoLines note={categoryName}>{t(`applications.kinds.${kind}.name`)}</TwoLines>
    ),
  },
  { header: t('applications.who.title'), noWrap: true, cell: whoMayUse },
  {
    header: t('applications.status'),
    cell: ({ status }) => (
      <Pill tone={status === 'active' ? 'good' : 'neutral'}>
        {t(`applications.statuses.${status}`)}
      </Pill>
    ),
  },
];

const any = 'any';

export default function ApplicationsPage(): ReactNode {
  const navigate = useNavigate();
  const state = useTableState();
  const filter = {
    search: state.filter('search'),
    kind: applicationKind.safeParse(state.filter('kind')).data,
    categoryId: state.filter('category') || undefined,
    page: state.page,
  };
  const query = useRows(applications.list, filter);
  const known = useOperation(categories.list, {}).data?.rows ?? [];
  const may = useMay();
  const [showsCategories, setShowsCategories] = useState(false);
  const narrow = (name: string) => (value: string) =>
    state.setFilter(name, value === any ? '' : value);
  const actions = (
    <>
      <ExportMenu list={applications.list} filter={filter} />
      {may(categories.save) && (
        <Button onPress={() => setShowsCategories(true)}>
          {t('applications.categories.title')}
        </Button>
      )}
      {may(applications.add) && (
        <NewButton label={t('applications.add')} onPress={() => void navigate(chooseKindPath)} />
      )}
    </>
  );
  return (
    <Page title={t('applications.title')} summary={t('applications.summary')} actions={actions}>
      <div className={styles.filters}>
        <SearchBox
          label={t('applications.search')}
          placeholder={t('applications.searchHint')}
          {...state.search}
        />
        <SelectField
          label={t('applications.kind')}
          hidesLabel
          value={filter.kind ?? any}
          onChange={narrow('kind')}
          options={[
            { value: any, label: t('applications.anyKind') },
            ...applicationKind.options.map((value) => ({
              value,
              label: t(`applications.kinds.${value}.name`),
            })),
          ]}
        />
        <SelectField
          label={t('applications.category')}
          hidesLabel
          value={filter.categoryId ?? any}
          onChange={narrow('category')}
          options={[
            { value: any, label: t('applications.categories.any') },
            ...known.map(({ categoryId: value, categoryName: label }) => ({ value, label })),
          ]}
        />
      </div>
      <DataTable
        label={t('applications.title')}
        query={query}
        columns={columns}
        idOf={({ applicationId }) => applicationId}
        onOpen={({ applicationId }) => void navigate(applicationPath(applicationId))}
        state={state}
        firstUse={{
          icon: AppWindow,
          title: t('applications.none'),
          hint: t('applications.noneHint'),
        }}
      />
      {showsCategories && <CategoriesDialog onClose={() => setShowsCategories(false)} />}
    </Page>
  );
}
