import { CircleUser } from 'lucide-react';
import { t, type PageRoute } from '../../core/index.ts';

export { SignInScreen } from './SignInScreen.tsx';

export const loadConfinedScreen = async () => (await import('./ConfinedScreen.tsx')).ConfinedScreen;

export const accountPage: PageRoute = {
  path: '/dashboard/account',
  title: t('account.title'),
  menu: { section: 'people', icon: CircleUser },
  load: async () => (await import('./AccountPage.tsx')).AccountPage,
};
