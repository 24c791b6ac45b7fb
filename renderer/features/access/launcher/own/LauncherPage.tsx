import { LayoutGrid, Plus, SearchX } from 'lucide-react';
import { useId, type ReactNode } from 'react';
import { useNavigate } from 'react-router-dom';
import { launcher, type LauncherEntry } from '#contract/access/launcher';
import { message, paths, searchWords } from '#contract/platform/core';
import { t, useOperation } from '#renderer/core';
import {
  Button,
  Card,
  EmptyState,
  Loaded,
  Page,
  SearchBox,
  Stack,
  useTableState,
} from '#renderer/ui';
import styles from './Launcher.module.css';
import { Tile } from './Tile.tsx';

export interface LauncherView {
  /** RPA applications count as web ones. */
  only?: 'web' | 'thickClient' | 'bridge';
  /** One narrow column with nothing to manage, for a small window. */
  isCompact?: boolean;
}

interface Section {
  title: string;
  entries: LauncherEntry[];
}

/** The company's categories by name, and then the rest. */
function sectionsOf(entries: LauncherEntry[]): Section[] {
  const assigned = entries.filter(({ isOwn, actingFor }) => !isOwn && !actingFor);
  const byCategory = Map.groupBy(assigned, ({ categoryName }) => categoryName);
  const named = [...byCategory]
    .flatMap(([title, held]) => (title === null ? [] : { title, entries: held }))
    .sort((first, second) => first.title.localeCompare(second.title, 'en', { numeric: true }));
  const rest = t(named.length > 0 ? 'launcher.sections.other' : 'launcher.sections.company');
  return [
    ...named,
    { title: rest, entries: byCategory.get(null) ?? [] },
    { title: t('launcher.sections.delegated'), entries: entries.filter((row) => row.actingFor) },
    { title: t('launcher.sections.own'), entries: entries.filter((row) => row.isOwn) },
  ].filter((section) => section.entries.length > 0);
}

function matches({ name, description, categoryName, actingFor }: LauncherEntry, search: string) {
  const words = searchWords([name, description, categoryName, actingFor?.fullName].join(' '));
  return searchWords(search).every((wanted) => words.some((word) => word.includes(wanted)));
}

function Tiles({ title, entries, isCompact }: Section & { isCompact: boolean }): ReactNode {
  const id = useId();
  return (
    <section aria-labelledby={id}>
      <Stack gap={2}>
        <h2 id={id} className={styles.heading}>
          {title}
        </h2>
        <ul className={styles.tiles} data-compact={isCompact || undefined}>
          {entries.map((entry) => (
            <Tile
              key={`${entry.applicationId} ${entry.actingFor?.uniqueUserId}`}
              entry={entry}
              isCompact={isCompact}
            />
          ))}
        </ul>
      </Stack>
    </section>
  );
}

export default function LauncherPage({ only, isCompact = false }: LauncherView): ReactNode {
  const navigate = useNavigate();
  const query = useOperation(launcher.list, {});
  const state = useTableState();
  const search = state.filter('search');

  const show = (all: LauncherEntry[]): ReactNode => {
    const entries = all.filter(({ kind }) => !only || only === (kind === 'rpa' ? 'web' : kind));
    if (entries.length === 0) {
      return (
        <Card>
          <EmptyState icon={LayoutGrid} title={t('launcher.none')} hint={t('launcher.noneHint')} />
        </Card>
      );
    }
    const sections = sectionsOf(entries.filter((entry) => matches(entry, search)));
    return (
      <>
        <SearchBox
          label={t('launcher.search')}
          placeholder={t('launcher.search')}
          {...state.search}
        />
        {sections.map((section, index) => (
          <Tiles key={index} {...section} isCompact={isCompact} />
        ))}
        {sections.length === 0 && <EmptyState icon={SearchX} title={t('table.noMatches')} />}
      </>
    );
  };
  const offersAdding = !isCompact && (only ?? 'web') === 'web';
  return (
    <Page
      title={only ? t(`launcher.parts.${only}`) : message('menu', 'launcher')}
      isNarrow={isCompact}
      actions={
        offersAdding && (
          <Button icon={Plus} onPress={() => void navigate(paths.ownApplicationTypes)}>
            {t('launcher.own.add')}
          </Button>
        )
      }
    >
      <Loaded query={query}>{({ rows }) => show(rows)}</Loaded>
    </Page>
  );
}
