// The reader host as the console runs it: a child process, so that a hung driver freezes no window.
import { heartbeatMs, type FromReaderHost, type ToReaderHost } from '#contract/methods/readers';
import { startReaderHost } from './host.ts';

interface ParentPort {
  on(event: 'message', listener: (event: { data: ToReaderHost }) => void): void;
  postMessage(message: FromReaderHost): void;
}

const { parentPort } = process as unknown as { parentPort: ParentPort };

const starting = startReaderHost((message) => parentPort.postMessage(message));
// For the log, since which of the two it is explains most PC/SC faults.
void starting.then(({ pcscBinding }) => console.log(`PC/SC binding: ${pcscBinding ?? 'none'}`));
parentPort.on('message', ({ data }) => void starting.then((host) => host.configure(data)));
setInterval(() => parentPort.postMessage({ kind: 'heartbeat' }), heartbeatMs);
