import { contextBridge, ipcRenderer } from 'electron';
import type { Bridge } from './bridge.ts';

const bridge: Bridge = {
  call: (operation, input) => ipcRenderer.invoke('lanyard:call', operation, input),
  on(event, listener) {
    // Electron's own event object leads back to ipcRenderer, so it is never passed on.
    const forward = (_: unknown, payload: Parameters<typeof listener>[0]): void =>
      listener(payload);
    ipcRenderer.on(`lanyard:${event}`, forward);
    return () => void ipcRenderer.off(`lanyard:${event}`, forward);
  },
};

contextBridge.exposeInMainWorld('lanyard', bridge);
