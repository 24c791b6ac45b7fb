import { Search, UserCog, UsersRound } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Autocomplete, Button, Input, SearchField } from 'react-aria-components';
import { useMatch, useNavigate } from 'react-router-dom';
import { desktop, themes } from '#contract/hosting/desktop';
import { groups } from '#contract/people/groups';
import { users } from '#contract/people/users';
import { failureOf, paths, searchWords } from '#contract/platform/core';
import {
  isDialogOpen,
  shortcutLabel,
  t,
  useCall,
  useMay,
  useOperation,
  useOperator,
  useShortcut,
} from '#renderer/core';
import { ActOnSomeone, UserLine, type UserAction } from '#renderer/features/people/users';
import { BareDialog, MenuList, type Closable, type MenuAction, type MenuGroup } from '#renderer/ui';
import { isClosedTo, pages, personActions } from './compose.ts';
import { useOperatorActions } from './operator-actions.ts';
import styles from './Palette.module.css';

function useResults(
  search: string,
  begin: (action: UserAction) => void,
): { found: MenuGroup[]; whenEmpty: string } {
  const call = useCall();
  const may = useMay();
  const operator = useOperator();
  const navigate = useNavigate();
  const { lock, signOut, switchBack } = useOperatorActions();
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
  const matches = (text: string): boolean => {
    const own = searchWords(text);
    return words.every((word) => own.some((candidate) => candidate.startsWith(word)));
  };
  const matching = (actions: MenuAction[]): MenuAction[] =>
    actions.filter(({ label }) => matches(label));
  const openable = (isAction: boolean): MenuAction[] =>
    pages
      .filter(({ icon, permission, parent }) => icon && may(permission) && !!parent === isAction)
      .filter(
        ({ isOfferedTo, path }) => !isClosedTo(operator, path) && (isOfferedTo?.(operator) ?? true),
      )
      .filter(({ title, keywords = '' }) => matches(`${title()} ${keywords}`))
      .map(({ title, icon, path }) => ({ label: title(), icon, run: go(path) }));
  const onPeople = personActions
    .filter(({ permission }) => may(permission))
    .map((action) => ({
      label: `${t(`userActions.${action.name}.label`)}…`,
      icon: UserCog,
      run: () => begin(action),
    }));
  const themeActions = themes.map((theme) => ({
    label: `${t('shell.appearance')}: ${t(`shell.themes.${theme}`)}`,
    run: () => void call(desktop.setTheme, { theme }),
  }));

  const found: MenuGroup[] = [
    // With nothing typed, the side menu is showing these already.
    { heading: t('palette.pages'), actions: search ? openable(false) : [] },
    {
      heading: t('palette.actions'),
      actions: [
        ...openable(true),
        ...matching([
          ...(switchBack ? [switchBack] : []),
          lock,
          signOut,
          ...(search ? [...onPeople, ...themeActions] : []),
        ]),
      ],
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

function Finder({
  onBegin,
  onClose,
}: Closable<{ onBegin: (action: UserAction) => void }>): ReactNode {
  const [search, setSearch] = useState('');
  const { found, whenEmpty } = useResults(search, onBegin);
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
  const [action, setAction] = useState<UserAction | null>(null);
  const uniqueUserId = useMatch(paths.person(':id'))?.params.id;
  const inView = useOperation(
    users.get,
    uniqueUserId && (isOpen || action) ? { uniqueUserId } : null,
  ).data;
  // Not over another dialog, whose input would be lost with its page.
  useShortcut('K', () => setOpen(!isDialogOpen()));
  return (
    <>
      <Button className={styles.trigger} onPress={() => setOpen(true)}>
        <Search size={14} aria-hidden />
        {t('palette.open')}
        <kbd>{shortcutLabel('K')}</kbd>
      </Button>
      {isOpen && <Finder onBegin={setAction} onClose={() => setOpen(false)} />}
      {action && <ActOnSomeone action={action} inView={inView} onClose={() => setAction(null)} />}
    </>
  );
}
