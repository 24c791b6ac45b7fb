import { CircleUser } from 'lucide-react';
import { menuPage, type ConsoleFeature } from '#renderer/core';

export { endSessions } from './end-sessions.tsx';
export { IdleGuard } from './IdleGuard.tsx';

export const accountPage = menuPage('account', CircleUser, () => import('./AccountPage.tsx'));

export const sessionsFeature: ConsoleFeature = { personalPages: [accountPage] };
