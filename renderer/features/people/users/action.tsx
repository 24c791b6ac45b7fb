import { type Catalogue } from '#contract/platform/core';
import { useState, type ComponentType, type ReactNode } from 'react';
import { userStatus, type User } from '#contract/people/users';
import type { Operation, Permission } from '#contract/platform/core';
import { t, useMay, useOperator, useWrite, type Call } from '#renderer/core';
import { FormDialog, notify, useForm, type MenuAction } from '#renderer/ui';

export type ActionName = keyof Catalogue<'console'>['userActions'];

export interface ActionDialogProps {
  people: User[];
  /** `isDone` is false for Cancel. */
  onClose: (isDone?: boolean) => void;
  /** What a higher feature has to say before the change is made. */
  children?: ReactNode;
}

/** Something to do to one person, or to a selection. Higher features add their own. */
export interface UserAction {
  name: ActionName;
  permission: Permission;
  isDanger?: boolean;
  /** Never offered for a selection of several. */
  isForOne?: true;
  appliesTo(user: User, isOwn: boolean): boolean;
  Dialog: ComponentType<ActionDialogProps>;
}

/** As `useMay`, for a change to this person. */
export function useMayChange(user: User): (what: Operation | Permission) => boolean {
  const may = useMay();
  return (what) => may(what) && user.canManage && user.status !== userStatus.deleted;
}

const mostNamed = 8;

export function whoOf(people: User[]): { who: string } {
  const [first] = people;
  return {
    who:
      first && people.length === 1 ? first.fullName : t('users.people', { count: people.length }),
  };
}

/** Names those of a selection, which its title only counts. */
export function Names({ people }: { people: User[] }): ReactNode {
  if (people.length < 2) return null;
  const names = people
    .slice(0, mostNamed)
    .map(({ fullName }) => fullName)
    .join(', ');
  const more = people.length - mostNamed;
  return <strong>{more > 0 ? t('users.andMore', { names, more }) : `${names}.`} </strong>;
}

export const idsOf = (people: User[]): string[] => people.map(({ uniqueUserId }) => uniqueUserId);

/** An action that needs only a yes. */
export function confirmedAction(
  name: ActionName,
  {
    run,
    ...action
  }: Omit<UserAction, 'name' | 'Dialog'> & {
    run: (write: Call, ids: string[]) => Promise<unknown>;
  },
): UserAction {
  function Dialog({ people, onClose, children }: ActionDialogProps): ReactNode {
    const write = useWrite();
    const form = useForm({
      initial: {},
      async submit() {
        await run(write, idsOf(people));
        notify('good', t(`userActions.${name}.done`, whoOf(people)));
        onClose(true);
      },
    });
    return (
      <FormDialog
        title={t(`userActions.${name}.title`, whoOf(people))}
        form={form}
        action={t(`userActions.${name}.label`)}
        isDanger={action.isDanger}
        isAlert
        onClose={() => onClose()}
      >
        <p>
          <Names people={people} />
          {t(`userActions.${name}.body`)}
        </p>
        {children}
      </FormDialog>
    );
  }
  return { name, ...action, Dialog };
}

/** The actions that apply to any of these people. Each acts on those that it applies to. */
export function useUserActions(
  actions: UserAction[],
  people: User[],
  onDone?: () => void,
): { offered: MenuAction[]; dialog: ReactNode } {
  const may = useMay();
  const ownId = useOperator().user.uniqueUserId;
  const [open, setOpen] = useState<{ action: UserAction; people: User[] } | null>(null);

  const offered = actions.flatMap((action): MenuAction[] => {
    const affected = people.filter(
      (user) => user.canManage && action.appliesTo(user, user.uniqueUserId === ownId),
    );
    if (!may(action.permission) || affected.length === 0) return [];
    if (action.isForOne && people.length > 1) return [];
    const label = t(`userActions.${action.name}.label`);
    return [
      {
        label: affected.length < people.length ? `${label} (${affected.length})` : label,
        isDanger: action.isDanger,
        run: () => setOpen({ action, people: affected }),
      },
    ];
  });
  const close = (isDone?: boolean): void => {
    setOpen(null);
    if (isDone) onDone?.();
  };
  return { offered, dialog: open && <open.action.Dialog people={open.people} onClose={close} /> };
}
