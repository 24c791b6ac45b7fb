import { deferred } from '../../core/index.ts';

export const BackupsTab = deferred(async () => (await import('./BackupsTab.tsx')).BackupsTab);
