export { copyBeforeUpgrade } from './folder.ts';
export * from './make.ts';
export * from './restore.ts';
export * from './rotate.ts';
export * from './schedule.ts';
