import { CircleUser } from 'lucide-react';
import { menuPage, type ConsoleFeature } from '#renderer/core';

export { endSessions } from './end-sessions.tsx';
export { IdleGuard } from './IdleGuard.tsx';

export const accountPage = menuPage(
  'account',
  CircleUser,
  async () => (await import('./AccountPage.tsx')).AccountPage,
);

export const sessionsFeature: ConsoleFeature = { personalPages: [accountPage] };
