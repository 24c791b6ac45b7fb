import '@fontsource-variable/inter/wght.css';
import '../ui/tokens.css';
import '../ui/base.css';
import { createRoot } from 'react-dom/client';
import { followConsoleState, TransportContext } from '#renderer/core';
import { BrowserTransport } from './browser-transport.ts';
import { HostedApp } from './HostedApp.tsx';

const root = document.getElementById('root');
if (root) {
  const browser = new BrowserTransport();
  void followConsoleState(browser);
  createRoot(root).render(
    <TransportContext value={browser}>
      <HostedApp browser={browser} />
    </TransportContext>,
  );
}
