import path from 'node:path';

/** Beside the command's own bundle. */
export const modelFolder = path.join(import.meta.dirname, '../models');
