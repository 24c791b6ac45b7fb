import { deferred } from '#renderer/core';

export const Manual = deferred(async () => (await import('./Manual.tsx')).Manual);
