// The built command on a real PostgreSQL that tests may crash.
import { randomBytes } from 'node:crypto';
import { lanyardIn } from './command.ts';
import { newPostgres } from './postgres.ts';

export async function newCluster(home) {
  const database = await newPostgres({ isDurable: true });
  const lanyard = lanyardIn(home, {
    LANYARD_DATABASE_URL: `${database.url}/postgres`,
    LANYARD_DATA_KEY: randomBytes(32).toString('base64'),
  });
  const instances = [];
  await lanyard.init();
  return {
    database,
    lanyard,
    async serve(...args) {
      const instance = await lanyard.serve(...args);
      instances.push(instance);
      return instance;
    },
    async remove() {
      await Promise.all(instances.map(({ stop }) => stop('SIGKILL')));
      await database.remove();
    },
  };
}
