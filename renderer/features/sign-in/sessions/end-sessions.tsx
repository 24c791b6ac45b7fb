import { userStatus } from '#contract/people/users';
import { sessions } from '#contract/sign-in/sessions';
import { confirmedAction } from '#renderer/features/people/users';

export const endSessions = confirmedAction('endSessions', {
  permission: 'users.endSessions',
  appliesTo: (user, isOwn) => !isOwn && user.status === userStatus.active,
  run: (write, uniqueUserIdList) => write(sessions.endAll, { uniqueUserIdList }),
});
