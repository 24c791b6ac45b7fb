import type { UseQueryResult } from '@tanstack/react-query';
import {
  rowSortingFeature,
  tableFeatures,
  useTable,
  type ColumnDef,
  type RowData,
} from '@tanstack/react-table';
import { ArrowDown, ArrowUp, SearchX } from 'lucide-react';
import { useMemo, type ReactNode } from 'react';
import {
  Cell,
  Column,
  Row as TableRow,
  Table,
  TableBody,
  TableHeader,
  type Selection,
} from 'react-aria-components';
import { t } from '#renderer/core';
import { Button } from './Button.tsx';
import { Checkbox } from './Checkbox.tsx';
import styles from './DataTable.module.css';
import { Note, Row } from './Layout.tsx';
import { Card, Loaded } from './Page.tsx';
import { EmptyState, type EmptyStateProps } from './Status.tsx';
import type { Pager, Sorting, TableState } from './table-state.ts';

export interface TableColumn<Item> {
  header: string;
  cell(item: Item): ReactNode;
  /** Names its row for a screen reader. The first column does, unless another says so. */
  namesRow?: boolean;
  /** What the service is asked to sort by, where it can. */
  sortBy?: string;
  noWrap?: boolean;
  /** For sentences, which take the room that the other columns leave. */
  isWide?: boolean;
}

interface TableProps<Item> {
  label: string;
  columns: TableColumn<Item>[];
  idOf: (item: Item) => string | number;
  onOpen?: (item: Item) => void;
  sorting?: Sorting;
  /** For so many columns that they must stand closer, under headings that wrap. */
  isDense?: true;
  /** May hold items that are on other pages. */
  selection?: { items: Item[]; onChange: (items: Item[]) => void } | undefined;
}

const features = tableFeatures({ rowSortingFeature });

/** The table alone, for rows that are at hand. */
export function RowsTable<Item extends RowData>({
  label,
  columns,
  idOf,
  onOpen,
  sorting,
  selection,
  isDense,
  items,
}: TableProps<Item> & { items: Item[] }): ReactNode {
  const definitions = useMemo(
    () =>
      columns.map((column, index): ColumnDef<typeof features, Item> => ({
        id: column.sortBy ?? `column-${index}`,
        header: column.header,
        accessorFn: (item) => item,
        enableSorting: column.sortBy !== undefined,
      })),
    [columns],
  );
  const sorted = useMemo(
    () => (sorting ? [{ id: sorting.by, desc: sorting.isDescending }] : []),
    [sorting],
  );
  const table = useTable({
    features,
    columns: definitions,
    data: items,
    getRowId: (item) => String(idOf(item)),
    manualSorting: true,
    state: { sorting: sorted },
    onSortingChange(update) {
      const [next] = typeof update === 'function' ? update(sorted) : update;
      if (next) sorting?.onChange(next.id, next.desc);
    },
  });
  const rowHeader = columns.find(({ namesRow }) => namesRow) ?? columns[0];

  const keyOf = (item: Item): string => `row-${idOf(item)}`;
  const select = (keys: Selection): void => {
    const inView = new Set(items.map(keyOf));
    const elsewhere = selection?.items.filter((item) => !inView.has(keyOf(item))) ?? [];
    selection?.onChange([
      ...elsewhere,
      ...items.filter((item) => keys === 'all' || keys.has(keyOf(item))),
    ]);
  };

  return (
    <div className={styles.scroller} data-dense={isDense}>
      <Table
        className={styles.table}
        aria-label={label}
        selectionMode={selection ? 'multiple' : 'none'}
        selectedKeys={selection?.items.map(keyOf) ?? []}
        onSelectionChange={select}
        sortDescriptor={
          sorting && {
            column: sorting.by,
            direction: sorting.isDescending ? 'descending' : 'ascending',
          }
        }
        onSortChange={({ column, direction }) =>
          table.getColumn(String(column))?.toggleSorting(direction === 'descending')
        }
      >
        <TableHeader>
          {selection && (
            <Column id="select" className={styles.tick}>
              <Checkbox slot="selection" />
            </Column>
          )}
          {table.getFlatHeaders().map((header, index) => (
            <Column
              key={header.id}
              id={header.id}
              isRowHeader={columns[index] === rowHeader}
              allowsSorting={header.column.getCanSort()}
            >
              <Row gap={1}>
                <table.FlexRender header={header} />
                {header.column.getIsSorted() === 'asc' && <ArrowUp size={12} aria-hidden />}
                {header.column.getIsSorted() === 'desc' && <ArrowDown size={12} aria-hidden />}
              </Row>
            </Column>
          ))}
        </TableHeader>
        <TableBody>
          {table.getRowModel().rows.map((row) => (
            <TableRow
              key={row.id}
              id={keyOf(row.original)}
              onAction={onOpen && (() => onOpen(row.original))}
            >
              {selection && (
                <Cell className={styles.tick}>
                  <Checkbox slot="selection" />
                </Cell>
              )}
              {columns.map((column, index) => (
                <Cell key={index} data-nowrap={column.noWrap} data-wide={column.isWide}>
                  {/* Not FlexRender: it takes each new function for a new component, which closes an open menu. */}
                  {column.cell(row.original)}
                </Cell>
              ))}
            </TableRow>
          ))}
        </TableBody>
      </Table>
    </div>
  );
}

function PagerBar({ label, previous, next }: Pager): ReactNode {
  if (!label) return null;
  return (
    <div className={styles.pager}>
      <span role="status">
        <Note>{label}</Note>
      </span>
      <Row>
        <Button isSmall isDisabled={!previous} onPress={previous}>
          {t('table.previous')}
        </Button>
        <Button isSmall isDisabled={!next} onPress={next}>
          {t('table.next')}
        </Button>
      </Row>
    </div>
  );
}

interface DataTableProps<Item, Data> extends TableProps<Item> {
  query: UseQueryResult<Data & { rows: Item[] }>;
  /** Shown when there is nothing yet, with the next step. */
  firstUse: EmptyStateProps | null;
  /** For the usual table, with numbered pages. Any other gives `pager` and `onReset`. */
  state?: Data extends { total: number } ? TableState : never;
  pager?: (data: Data) => Pager;
  /** Given while a search, a filter or a later page narrows the rows. */
  onReset?: (() => void) | undefined;
  /** These two head its card. */
  title?: string;
  actions?: ReactNode;
  /** For one that shares a card with something else. */
  isBare?: true;
}

/** Shows rows that the service has searched, sorted and paged. It fetches nothing itself. */
export function DataTable<Item extends RowData, Data>(
  props: DataTableProps<Item, Data>,
): ReactNode {
  const { query, firstUse, state, title, actions, isBare, ...table } = props;
  const { pager = state?.numberedPager as typeof props.pager, onReset = state?.reset } = props;
  const content = (
    <Loaded query={query}>
      {(data) => {
        if (data.rows.length > 0) {
          return (
            <>
              <RowsTable {...table} items={data.rows} />
              {pager && <PagerBar {...pager(data)} />}
            </>
          );
        }
        if (!onReset) return firstUse && <EmptyState {...firstUse} />;
        return (
          <EmptyState icon={SearchX} title={t('table.noMatches')} hint={t('table.noMatchesHint')}>
            <Button onPress={onReset}>{t('table.reset')}</Button>
          </EmptyState>
        );
      }}
    </Loaded>
  );
  return isBare ? (
    content
  ) : (
    <Card {...{ title, actions }} isFlush>
      {content}
    </Card>
  );
}
