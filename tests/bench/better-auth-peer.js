// better-auth with its admin plugin on SQLite, holding the same people, as a server of its own.
import Sqlite from 'better-sqlite3';
import { randomBytes, randomUUID } from 'node:crypto';
import { createServer } from 'node:http';
import { createRequire } from 'node:module';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { inventedPerson } from '#internal/service/people/sample/invented-people.ts';

const [installation, file, count] = process.argv.slice(2);
const { resolve } = createRequire(path.join(installation, 'package.json'));
const load = (name) => import(pathToFileURL(resolve(name)).href);
const { betterAuth } = await load('better-auth');
const { admin } = await load('better-auth/plugins/admin');
const { getMigrations } = await load('better-auth/db/migration');
const { toNodeHandler } = await load('better-auth/node');

const server = createServer();
await new Promise((listening) => server.listen(0, '127.0.0.1', listening));
const url = `http://127.0.0.1:${server.address().port}`;
const database = new Sqlite(file);
database.pragma('journal_mode = WAL');
const options = {
  database,
  baseURL: url,
  secret: randomBytes(32).toString('hex'),
  emailAndPassword: { enabled: true },
  plugins: [admin()],
  rateLimit: { enabled: false },
  telemetry: { enabled: false },
  logger: { level: 'error' },
};
await (await getMigrations(options)).runMigrations();
const auth = betterAuth(options);

const body = { name: 'Owner', email: 'owner@harbour.example', password: randomUUID() };
const { headers } = await auth.api.signUpEmail({ body, returnHeaders: true });
database.exec("update user set role = 'admin'");
const insert = database.prepare(
  "insert into user (id, name, email, emailVerified, createdAt, updatedAt, role, banned) values (?, ?, ?, 0, ?, ?, 'user', 0)",
);
const now = new Date().toISOString();
database.transaction(() => {
  for (let number = 1; number <= Number(count); number += 1) {
    const { firstName, lastName, email } = inventedPerson(number);
    insert.run(randomUUID(), `${firstName} ${lastName}`, email, now, now);
  }
})();
database.pragma('wal_checkpoint(truncate)');

process.on('disconnect', () => process.exit());
server.on('request', toNodeHandler(auth));
process.send({ url, cookie: headers.get('set-cookie').split(';')[0] });
