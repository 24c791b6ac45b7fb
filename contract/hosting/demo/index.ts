export * from './drawn-face.ts';
export * from './drawn-hand.ts';
export { blankFrame } from './painter.ts';
