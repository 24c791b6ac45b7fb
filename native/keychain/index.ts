export * from './data-key.ts';
export * from './files.ts';
export * from './folder.ts';
export * from './profile.ts';
export type { SecretStore } from './secret-stores.ts';
