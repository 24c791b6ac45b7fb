import type { DesktopDeclaration } from './declaration.ts';

export const backupDeclarations = {} as const satisfies Record<string, DesktopDeclaration>;
