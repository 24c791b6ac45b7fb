import { Ellipsis, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import {
  Header,
  Menu as AriaMenu,
  MenuItem,
  MenuSection,
  MenuTrigger,
  Popover,
} from 'react-aria-components';
import { Button } from './Button.tsx';
import styles from './Popover.module.css';

export interface MenuAction {
  label: string;
  /** Where labels may repeat. */
  id?: string;
  /** Shown in place of the label. */
  content?: ReactNode;
  icon?: LucideIcon | undefined;
  shortcut?: string;
  isDanger?: boolean | undefined;
  run: () => void;
}

export interface MenuGroup {
  heading?: string;
  actions: MenuAction[];
  /** Makes the group a choice, with the action of this label ticked. */
  chosen?: string;
}

interface MenuListProps {
  groups: MenuGroup[];
  className?: string | undefined;
  whenEmpty?: string;
  onAction?: () => void;
}

export function MenuList({ groups, whenEmpty, ...menu }: MenuListProps): ReactNode {
  return (
    <AriaMenu {...menu} renderEmptyState={() => <div className={styles.heading}>{whenEmpty}</div>}>
      {groups.map(({ heading, actions, chosen }, index) => (
        <MenuSection
          key={heading ?? index}
          className={styles.section}
          {...(chosen && { selectionMode: 'single', selectedKeys: [chosen] })}
        >
          {heading && <Header className={styles.heading}>{heading}</Header>}
          {actions.map(({ label, id = label, content, icon: Icon, shortcut, isDanger, run }) => (
            <MenuItem
              key={id}
              id={id}
              textValue={label}
              className={styles.item}
              data-danger={isDanger}
              onAction={run}
            >
              {Icon && <Icon size={16} aria-hidden />}
              {content ?? label}
              {shortcut && <kbd aria-hidden>{shortcut}</kbd>}
            </MenuItem>
          ))}
        </MenuSection>
      ))}
    </AriaMenu>
  );
}

export function Menu({ trigger, groups }: { trigger: ReactNode; groups: MenuGroup[] }): ReactNode {
  return (
    <MenuTrigger>
      {trigger}
      <Popover className={styles.popover} placement="bottom end" offset={4}>
        <MenuList groups={groups} />
      </Popover>
    </MenuTrigger>
  );
}

/** The actions of one row. Those that are false are not allowed, and are left out. */
export function ActionsMenu({
  label,
  actions,
}: {
  label: string;
  actions: (MenuAction | false)[];
}): ReactNode {
  const allowed = actions.filter((action) => action !== false);
  if (allowed.length === 0) return null;
  return (
    <Menu
      trigger={<Button variant="quiet" isSmall icon={Ellipsis} aria-label={label} />}
      groups={[{ actions: allowed }]}
    />
  );
}
