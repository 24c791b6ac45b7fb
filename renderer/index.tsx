import './wake-main.ts';
import '@fontsource-variable/inter/wght.css';
import './ui/tokens.css';
import './ui/base.css';
import { createRoot } from 'react-dom/client';
import { App } from './app/App.tsx';
import { followConsoleState, TransportContext } from './core/index.ts';

const root = document.getElementById('root');
if (root) {
  // Loaded while the service starts, and not when the first text needs it.
  void document.fonts.load('1em "Inter Variable"');
  void followConsoleState(window.lanyard);
  createRoot(root).render(
    <TransportContext value={window.lanyard}>
      <App />
    </TransportContext>,
  );
}
