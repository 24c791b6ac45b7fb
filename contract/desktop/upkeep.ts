import type { DesktopDeclaration } from './declaration.ts';

export const upkeepDeclarations = {} as const satisfies Record<string, DesktopDeclaration>;
