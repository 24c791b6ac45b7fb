import { LogIn } from 'lucide-react';
import { deferred, menuPage, type ConsoleFeature } from '#renderer/core';

export const signInLogFeature: ConsoleFeature = {
  pages: [
    menuPage('signInLog', LogIn, async () => (await import('./SignInLogPage.tsx')).SignInLogPage),
  ],
};

export const ActivityCard = deferred(async () => (await import('./ActivityCard.tsx')).ActivityCard);
