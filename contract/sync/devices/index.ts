export * from './access.ts';
export * from './commands.ts';
export * from './device.ts';
export * from './intune.ts';
export * from './messages.ts';
export * from './operations.ts';
