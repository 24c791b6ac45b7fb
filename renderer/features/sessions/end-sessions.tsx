import { sessions } from '../../../contract/sessions/index.ts';
import { userStatus } from '../../../contract/users/index.ts';
import { confirmedAction } from '../users/index.ts';

export const endSessions = confirmedAction('endSessions', {
  permission: 'users.endSessions',
  appliesTo: (user, isOwn) => !isOwn && user.status === userStatus.active,
  run: (write, uniqueUserIdList) => write(sessions.endAll, { uniqueUserIdList }),
});
