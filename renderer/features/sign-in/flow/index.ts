import { KeyRound } from 'lucide-react';
import { paths } from '#contract/platform/core';
import { t, type ConsoleFeature, type PageRoute } from '#renderer/core';

export { Challenges } from './challenges/Challenges.tsx';
export { PasskeyWait } from './challenges/PasskeyForm.tsx';
export { ProviderWait } from './challenges/ProviderButtons.tsx';
export { useProviderSignIn } from './challenges/use-provider-sign-in.ts';
export type { VisitProps } from './ConfinedScreen.tsx';
export { ConfirmIdentity } from './ConfirmIdentity.tsx';
export * from './enrolment-screen.ts';
export { FreshFactorGuard } from './FreshFactorGuard.tsx';
export { LockScreen } from './LockScreen.tsx';
export { SignInScreen } from './SignInScreen.tsx';

export const loadConfinedScreen = () => import('./ConfinedScreen.tsx');

export const changePasswordPage: PageRoute = {
  path: paths.changePassword,
  help: 'help-desk/desk.md#passwords-and-pins',
  title: () => t('password.change'),
  icon: KeyRound,
  parent: paths.account,
  isOfferedTo: ({ user }) => !user.source?.keepsPasswords,
  load: () => import('./ChangePasswordPage.tsx'),
};

export const flowFeature: ConsoleFeature = { personalPages: [changePasswordPage] };
