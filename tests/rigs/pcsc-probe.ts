// The PC/SC driver by itself, for running under plain Node and under Electron.
import { ReaderBoard } from '#internal/native/readers/board.ts';
import { loadPcscBinding, startPcsc } from '#native/readers/pcsc';

const binding = await loadPcscBinding();
process.send({ kind: 'binding', name: binding.name });
startPcsc(binding, new ReaderBoard((message) => process.send(message)));
process.on('disconnect', () => process.kill(process.pid, 'SIGKILL'));
