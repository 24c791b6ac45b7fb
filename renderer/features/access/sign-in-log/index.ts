import { LogIn } from 'lucide-react';
import { deferred, menuPage, type ConsoleFeature } from '#renderer/core';

export const signInLogFeature: ConsoleFeature = {
  pages: [menuPage('signInLog', LogIn, () => import('./SignInLogPage.tsx'))],
};

export const ActivityCard = deferred(() => import('./ActivityCard.tsx'));
