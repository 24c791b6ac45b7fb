export * from './engines.ts';
export * from './evaluate.ts';
export { picturesIn } from './pictures.ts';
