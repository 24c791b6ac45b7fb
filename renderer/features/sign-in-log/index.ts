import { LogIn } from 'lucide-react';
import { menuPage, type PageRoute } from '../../core/index.ts';

export const signInLogPages: PageRoute[] = [
  menuPage('signInLog', LogIn, async () => (await import('./SignInLogPage.tsx')).SignInLogPage),
];
