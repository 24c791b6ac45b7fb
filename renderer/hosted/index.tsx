import '@fontsource-variable/inter/wght.css';
import '../ui/tokens.css';
import '../ui/base.css';
import { createRoot } from 'react-dom/client';
import { followConsoleState, TransportContext } from '#renderer/core';
import { BrowserDesk } from './browser-desk.ts';
import { HostedApp } from './HostedApp.tsx';

const root = document.getElementById('root');
if (root) {
  const desk = new BrowserDesk();
  void followConsoleState(desk);
  createRoot(root).render(
    <TransportContext value={desk}>
      <HostedApp desk={desk} />
    </TransportContext>,
  );
}
