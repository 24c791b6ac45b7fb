import type { ReactNode } from 'react';
import { areaOf, withPrerequisites, without } from '#contract/people/roles';
import type { Permission } from '#contract/platform/core';
import { t, textOr, useMay } from '#renderer/core';
import { Checkbox } from '#renderer/ui';
import styles from './PermissionTable.module.css';

const usualActions = ['view', 'add', 'edit', 'delete'] as const;

const areaName = (area: string): string => textOr(`permissions.areas.${area}`, area);

function actionName(permission: string): string {
  const action = permission.split('.')[1] ?? '';
  return textOr(
    `permissions.others.${permission}`,
    textOr(`permissions.actions.${action}`, action),
  );
}

export function permissionName(permission: string): string {
  return `${areaName(permission.split('.')[0] ?? '')}: ${actionName(permission)}`;
}

interface PermissionTableProps {
  /** Those that have a box. */
  offered: Permission[];
  value: Permission[];
  onChange: ((value: Permission[]) => void) | undefined;
}

export function PermissionTable({ offered, value, onChange }: PermissionTableProps): ReactNode {
  const may = useMay();
  const box = (permission: Permission, showsName: boolean): ReactNode => (
    <Checkbox
      key={permission}
      aria-label={permissionName(permission)}
      isSelected={value.includes(permission)}
      isReadOnly={!onChange}
      isDisabled={onChange && !may(permission)}
      onChange={(isOn) =>
        onChange?.(isOn ? withPrerequisites([...value, permission]) : without(value, permission))
      }
    >
      {showsName && actionName(permission)}
    </Checkbox>
  );

  return (
    <table className={styles.table} aria-label={t('roles.permissions')}>
      <thead>
        <tr>
          <th scope="col">{t('permissions.area')}</th>
          {usualActions.map((action) => (
            <th key={action} scope="col">
              {t(`permissions.actions.${action}`)}
            </th>
          ))}
          <th scope="col">{t('permissions.more')}</th>
        </tr>
      </thead>
      <tbody>
        {[...Map.groupBy(offered, areaOf)].map(([area, inArea]) => {
          const usual = usualActions.map((action) =>
            inArea.find((name) => name === `${area}.${action}`),
          );
          return (
            <tr key={area}>
              <th scope="row">{areaName(area)}</th>
              {usual.map((permission, index) => (
                <td key={index}>{permission && box(permission, false)}</td>
              ))}
              <td>
                <div className={styles.others}>
                  {inArea.filter((name) => !usual.includes(name)).map((name) => box(name, true))}
                </div>
              </td>
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}
