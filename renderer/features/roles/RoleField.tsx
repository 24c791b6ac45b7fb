import type { ReactNode } from 'react';
import { roles } from '../../../contract/roles/index.ts';
import { t, useOperation } from '../../core/index.ts';
import { SelectField, type FieldProps } from '../../ui/index.ts';

/** A value of 0 is no role yet. */
export function RoleField(field: Omit<FieldProps<number>, 'label'>): ReactNode {
  const rows = useOperation(roles.list, {}).data?.rows ?? [];
  return (
    <SelectField
      {...field}
      label={t('roles.role')}
      placeholder={t('roles.choose')}
      options={rows.map(({ roleId, roleName, canGrant }) => ({
        value: roleId,
        label: canGrant ? roleName : t('roles.aboveYours', { name: roleName }),
        isDisabled: !canGrant,
      }))}
    />
  );
}
