import { Search, UsersRound } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Autocomplete, Button, Input, SearchField } from 'react-aria-components';
import { useNavigate } from 'react-router-dom';
import { failureOf, paths, searchWords } from '../../contract/core/index.ts';
import { desktop, themes } from '../../contract/desktop/index.ts';
import { groups } from '../../contract/groups/index.ts';
import { users } from '../../contract/users/index.ts';
import {
  isDialogOpen,
  shortcutLabel,
  t,
  useCall,
  useMay,
  useOperation,
  useShortcut,
} from '../core/index.ts';
import { UserLine } from '../features/users/index.ts';
import { BareDialog, MenuList, type MenuAction, type MenuGroup } from '../ui/index.ts';
import { pages } from './compose.ts';
import { useOperatorActions } from './operator-actions.ts';
import styles from './Palette.module.css';

function useResults(search: string): { found: MenuGroup[]; whenEmpty: string } {
  const call = useCall();
  const may = useMay();
  const navigate = useNavigate();
  const { lock, signOut } = useOperatorActions();
  const words = searchWords(search);
  // Earlier results are not kept while new ones load, or Enter could open the wrong person.
  const people = useOperation(
    users.list,
    words.length > 0 && may(users.list) ? { search, pageSize: 6 } : null,
  );
  const named = useOperation(
    groups.list,
    words.length > 0 && may(groups.list) ? { search, pageSize: 3 } : null,
  );

  const go = (path: string) => (): void => void navigate(path);
  const matching = (actions: MenuAction[]): MenuAction[] =>
    actions.filter(({ label }) => {
      const own = searchWords(label);
      return words.every((word) => own.some((candidate) => candidate.startsWith(word)));
    });
  const openable = (isAction: boolean): MenuAction[] =>
    pages
      .filter(({ icon, permission, parent }) => icon && may(permission) && !!parent === isAction)
      .map(({ title, icon, path }) => ({ label: title(), icon, run: go(path) }));
  const themeActions = themes.map((theme) => ({
    label: `${t('shell.appearance')}: ${t(`shell.themes.${theme}`)}`,
    run: () => void call(desktop.setTheme, { theme }),
  }));

  const found: MenuGroup[] = [
    { heading: t('palette.pages'), actions: matching(openable(false)) },
    {
      heading: t('palette.actions'),
      actions: matching([...openable(true), lock, signOut, ...(search ? themeActions : [])]),
    },
    {
      heading: t('palette.people'),
      actions: (people.data?.rows ?? []).map((user) => ({
        id: user.uniqueUserId,
        label: user.fullName,
        content: <UserLine user={user} />,
        run: go(paths.person(user.uniqueUserId)),
      })),
    },
    {
      heading: t('palette.groups'),
      // After the people, so that a group which answers first does not take the focus from them.
      actions: (people.isLoading ? [] : (named.data?.rows ?? [])).map(({ groupId, groupName }) => ({
        id: groupId,
        label: groupName,
        icon: UsersRound,
        run: go(paths.group(groupId)),
      })),
    },
  ];
  const quiet = people.isLoading ? t('common.loading') : t('palette.nothing');
  return {
    found: found.filter(({ actions }) => actions.length > 0),
    whenEmpty: people.error ? failureOf(people.error).message : quiet,
  };
}

function Finder({ onClose }: { onClose: () => void }): ReactNode {
  const [search, setSearch] = useState('');
  const { found, whenEmpty } = useResults(search);
  const label = t(useMay()(users.list) ? 'palette.label' : 'palette.labelForUsers');
  return (
    <BareDialog label={label} onClose={onClose}>
      <Autocomplete inputValue={search} onInputChange={setSearch}>
        <SearchField className={styles.search} aria-label={label} maxLength={254} autoFocus>
          <Search size={18} aria-hidden />
          <Input placeholder={label} />
        </SearchField>
        <MenuList
          className={styles.results}
          groups={found}
          whenEmpty={whenEmpty}
          onAction={onClose}
        />
      </Autocomplete>
    </BareDialog>
  );
}

/** Finds any person, group, page or action. */
export function Palette(): ReactNode {
  const [isOpen, setOpen] = useState(false);
  // Not over another dialog, whose input would be lost with its page.
  useShortcut('K', () => setOpen(!isDialogOpen()));
  return (
    <>
      <Button className={styles.trigger} onPress={() => setOpen(true)}>
        <Search size={14} aria-hidden />
        {t('palette.open')}
        <kbd>{shortcutLabel('K')}</kbd>
      </Button>
      {isOpen && <Finder onClose={() => setOpen(false)} />}
    </>
  );
}
