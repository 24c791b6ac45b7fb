// Stands between the service and PostgreSQL. It counts statements, and can make the database distant.
import { once } from 'node:events';
import { connect, createServer } from 'node:net';

/** In PostgreSQL's protocol, a simple query and the execution of a prepared one. */
const statementTypes = [...'QE'].map((letter) => letter.charCodeAt(0));

function counter(onStatement) {
  let [unread, hasStarted] = [Buffer.alloc(0), false];
  return (chunk) => {
    unread = Buffer.concat([unread, chunk]);
    // Each message is a type and then a length that counts itself. The first has no type.
    for (let at = Number(hasStarted); unread.length >= at + 4; at = 1) {
      const end = at + unread.readUInt32BE(at);
      if (unread.length < end) return;
      if (hasStarted && statementTypes.includes(unread[0])) onStatement();
      [unread, hasStarted] = [unread.subarray(end), true];
    }
  };
}

/** `roundTripMs` is added to each round trip. */
export async function relayTo(databaseUrl, { roundTripMs = 0 } = {}) {
  const url = new URL(databaseUrl);
  const [host, port] = [url.hostname, Number(url.port)];
  const relay = { statements: 0 };
  const server = createServer({ noDelay: true }, (near) => {
    const far = connect({ host, port, noDelay: true });
    const count = counter(() => (relay.statements += 1));
    const later = (work) => (roundTripMs > 0 ? setTimeout(work, roundTripMs) : work());
    near.on('data', (chunk) => {
      count(chunk);
      later(() => far.write(chunk));
    });
    near.on('close', () => later(() => far.end())).on('error', () => undefined);
    far.on('error', () => near.destroy()).pipe(near);
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  url.port = String(server.address().port);
  return Object.assign(relay, { url: url.href, close: () => server.close() });
}
