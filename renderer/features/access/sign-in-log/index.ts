import { LogIn } from 'lucide-react';
import { deferred, menuPage, type PageRoute } from '#renderer/core';

export const signInLogPages: PageRoute[] = [
  menuPage('signInLog', LogIn, async () => (await import('./SignInLogPage.tsx')).SignInLogPage),
];

export const ActivityCard = deferred(async () => (await import('./ActivityCard.tsx')).ActivityCard);
