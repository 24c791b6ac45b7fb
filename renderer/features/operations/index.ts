import { Server } from 'lucide-react';
import { menuPage } from '../../core/index.ts';

export const serverPages = [
  menuPage('server', Server, async () => (await import('./ServerPage.tsx')).ServerPage),
];
