import { useSearchParams } from 'react-router-dom';
import { defaultPageSize } from '#contract/platform/core';
import { t } from '#renderer/core';

export interface Sorting {
  by: string;
  isDescending: boolean;
  onChange(by: string, isDescending: boolean): void;
}

export interface Pager {
  /** Null when there is nothing to say, as for a short list with no total. */
  label: string | null;
  previous: (() => void) | undefined;
  next: (() => void) | undefined;
}

export interface TableState {
  /** A search or a filter, or '' when it is not set. */
  filter(name: string): string;
  setFilter(name: string, value: string): void;
  setFilters(values: Record<string, string>): void;
  /** For a `SearchBox`. */
  search: { value: string; onChange: (value: string) => void };
  /** Undefined when there is nothing to reset. */
  reset: (() => void) | undefined;
  sorting<Key extends string>(keys: readonly [Key, ...Key[]]): Sorting & { by: Key };
  page: number;
  numberedPager: (data: { total: number }) => Pager;
  /** For a table that is paged by key. */
  before: number | undefined;
  keyedPager: (data: { next: number | null }) => Pager;
}

/** A table's search, sort and page, kept in the URL so that they survive Back. */
export function useTableState(pageSize = defaultPageSize): TableState {
  const [params, setParams] = useSearchParams();
  const change = (values: Record<string, string>): void => {
    const merged = Object.entries({
      // From the address itself: `params` is a render behind when two changes come quickly.
      ...Object.fromEntries(new URLSearchParams(location.search)),
      page: '',
      before: '',
      ...values,
    });
    setParams(
      merged.filter(([, value]) => value !== ''),
      { replace: true },
    );
  };
  const page = Number(params.get('page')) || 1;
  // A tab is where the table is, and narrows nothing.
  const tab = [...params].filter(([name]) => name === 'tab');
  const keys = params.get('before')?.split(',') ?? [];

  return {
    filter: (name) => params.get(name) ?? '',
    setFilter: (name, value) => change({ [name]: value }),
    setFilters: change,
    search: { value: params.get('search') ?? '', onChange: (search) => change({ search }) },
    reset: params.size > tab.length ? () => setParams(tab, { replace: true }) : undefined,
    sorting: (allowed) => ({
      by: allowed.find((key) => key === params.get('sort')) ?? allowed[0],
      isDescending: params.has('descending'),
      onChange: (sort, isDescending) => change({ sort, descending: isDescending ? '1' : '' }),
    }),
    page,
    numberedPager({ total }) {
      const pages = Math.ceil(total / pageSize);
      return {
        label: t('table.pageOf', { page, pages, total }),
        previous: page > 1 ? () => change({ page: String(page - 1) }) : undefined,
        next: page < pages ? () => change({ page: String(page + 1) }) : undefined,
      };
    },
    before: Number(keys.at(-1)) || undefined,
    keyedPager: ({ next }) => ({
      label: keys.length > 0 || next ? t('table.page', { page: keys.length + 1 }) : null,
      previous: keys.length > 0 ? () => change({ before: keys.slice(0, -1).join() }) : undefined,
      next: next ? () => change({ before: [...keys, next].join() }) : undefined,
    }),
  };
}
