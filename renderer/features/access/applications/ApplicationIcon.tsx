import type { ReactNode } from 'react';
import { applications, type Application } from '#contract/access/applications';
import { useOperation } from '#renderer/core';
import styles from './Application.module.css';

type Pictured = Pick<Application, 'applicationId' | 'name' | 'iconDigest'>;

export function useIcon(application: Pictured | undefined): string | null {
  const input = application?.iconDigest ? { applicationId: application.applicationId } : null;
  return useOperation(applications.icon, input).data?.icon ?? null;
}

/** Its icon, or its initial. The name always stands beside it. */
export function ApplicationIcon({
  application,
  isLarge,
}: {
  application: Pictured;
  isLarge?: boolean;
}): ReactNode {
  const icon = useIcon(application);
  const look = { className: styles.icon, 'data-large': isLarge };
  if (icon) return <img {...look} src={icon} alt="" />;
  return <span {...look} data-initial={Array.from(application.name)[0]} aria-hidden />;
}
