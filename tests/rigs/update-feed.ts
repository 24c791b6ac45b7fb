// A web server on loopback that offers one release, as a feed does.
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import path from 'node:path';

export async function startFeed() {
  const server = createServer((request, response) => {
    const name = path.basename(new URL(request.url, feed.url).pathname);
    feed.asked.push(name);
    const content = feed.files[name.replace('-arm64.yml', '.yml')];
    response.writeHead(content ? 200 : 404).end(content);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');

  const feed = {
    url: `http://127.0.0.1:${server.address().port}/lanyard`,
    files: {},
    asked: [],
    offer(version, { isDamaged = false } = {}) {
      const [url, content] = [`lanyard-console_${version}.deb`, `Stands in for ${version}`];
      const sha512 = createHash('sha512').update(content).digest('base64');
      feed.files = {
        'latest-linux.yml': JSON.stringify({ version, files: [{ url, sha512 }] }),
        [url]: isDamaged ? 'Something else' : content,
      };
    },
    stop() {
      server.close();
      server.closeAllConnections();
    },
  };
  return feed;
}
