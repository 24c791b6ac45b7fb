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
  icon?: LucideIcon;
  isDanger?: boolean;
  run(): void;
}

export interface MenuGroup {
  heading?: string;
  actions: MenuAction[];
  /** Makes the group a choice, with the action of this label ticked. */
  chosen?: string;
}

export function Menu({ trigger, groups }: { trigger: ReactNode; groups: MenuGroup[] }): ReactNode {
  return (
    <MenuTrigger>
      {trigger}
      <Popover className={styles.popover} placement="bottom end" offset={4}>
        <AriaMenu>
          {groups.map(({ heading, actions, chosen }, index) => (
            <MenuSection
              key={index}
              className={styles.section}
              {...(chosen && { selectionMode: 'single', selectedKeys: [chosen] })}
            >
              {heading && <Header className={styles.heading}>{heading}</Header>}
              {actions.map((action) => (
                <MenuItem
                  key={action.label}
                  id={action.label}
                  textValue={action.label}
                  className={styles.item}
                  data-danger={action.isDanger}
                  onAction={() => action.run()}
                >
                  {action.icon && <action.icon size={16} aria-hidden />}
                  {action.label}
                </MenuItem>
              ))}
            </MenuSection>
          ))}
        </AriaMenu>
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
