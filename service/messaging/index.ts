import type { Channel, TemplateValues } from '../../contract/messaging/index.ts';
import type {
  Chore,
  Courier,
  Handler,
  Reaction,
  ReadContext,
  WriteContext,
} from '../core/index.ts';
import type { Exportable } from '../exports/index.ts';
import type { UserHook, UserRow } from '../users/index.ts';

export const messagingHandlers: Handler[] = [];
export const messagingExports: Exportable[] = [];
export const deliverMessages: Courier = () => Promise.resolve();
export const dropOldMessages: Chore = () => Promise.resolve();
export const forgetMessagesTo: UserHook = () => Promise.resolve();
export const tellOfFactorChange: Reaction = () => Promise.resolve();
export const countUndelivered = (_: ReadContext): Promise<number> => Promise.resolve(0);

export function hasProvider(_context: ReadContext, _channel: Channel): Promise<boolean> {
  return Promise.resolve(false);
}

export function sendMessage<Template extends keyof TemplateValues>(
  _context: WriteContext,
  _message: {
    user: UserRow;
    channel: Channel;
    template: Template;
    values: TemplateValues[Template];
    /** By default, the person's address or mobile number. */
    to?: string;
    /** It is not sent, or tried again, after this time. */
    usefulUntil?: number;
  },
): Promise<void> {
  return Promise.resolve();
}
