import {
  applications,
  lanyardItself,
  type ApplicationKind,
} from '../../../contract/applications/index.ts';
import { message } from '../../../contract/core/index.ts';
import { useMay, useOperation } from '../../core/index.ts';
import type { Option } from '../../ui/index.ts';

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
