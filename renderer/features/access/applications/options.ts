import { applications, lanyardItself, type ApplicationKind } from '#contract/access/applications';
import { message } from '#contract/platform/core';
import { useMay, useOperation } from '#renderer/core';
import type { Option } from '#renderer/ui';

/** Lanyard itself, and then the applications if the operator may see them. */
export function useApplicationOptions(kind?: ApplicationKind): Option<string>[] {
  const maySee = useMay()(applications.list);
  const rows =
    useOperation(applications.list, maySee ? { kind, pageSize: 1000 } : null).data?.rows ?? [];
  return [
    { value: lanyardItself, label: message('rules', 'lanyard') },
    ...rows.map(({ applicationId, name }) => ({ value: applicationId, label: name })),
  ];
}
