// Opens the console with hot reload for the window, and restarts it when other code changes.
import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { watch } from 'node:fs';
import path from 'node:path';
import { build, createServer } from 'vite';
import { hostedBundle, processBundles, rendererBundle } from './bundles.ts';
import { root } from './setup/shell.js';

const [host, port] = ['127.0.0.1', 5183];
const server = await createServer({
  ...rendererBundle,
  // The page's own address is lanyard://console, which says nothing of where updates come from.
  server: { host, port, strictPort: true, ws: { protocol: 'ws', host, clientPort: port } },
});
await server.listen();

const env = { ...process.env, LANYARD_DEV_SERVER: `http://${host}:${port}` };

function openConsole(): ChildProcess {
  const child = spawn(process.execPath, ['cli/bin.js', 'open', '--', ...process.argv.slice(2)], {
    cwd: root,
    stdio: 'inherit',
    env,
  });
  return child.once('exit', (code) => process.exit(code ?? 0));
}

let running = openConsole();

async function restart(): Promise<void> {
  for (const bundle of processBundles) await build(bundle);
  running.removeAllListeners('exit').kill();
  await once(running, 'exit');
  running = openConsole();
}

let queue = Promise.resolve();
let settling: NodeJS.Timeout | undefined;
for (const folder of ['contract', 'main', 'native', 'preload', 'service']) {
  watch(path.join(root, folder), { recursive: true }, () => {
    clearTimeout(settling);
    settling = setTimeout(() => {
      queue = queue.then(restart).catch(console.error);
    }, 200);
  });
}

// The service reads the hosted pages from disk, so a browser has the change at its next reload.
await build({ ...hostedBundle, build: { ...hostedBundle.build, watch: {} } });
