export { invite } from './invite.tsx';
export { LinkScreen } from './LinkScreens.tsx';
