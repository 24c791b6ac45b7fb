import type { ReactNode } from 'react';
import { roles } from '#contract/people/roles';
import { t, useOperation } from '#renderer/core';
import { SelectField, type FieldProps } from '#renderer/ui';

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
