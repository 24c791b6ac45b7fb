import { imageSize } from 'image-size';
import jpeg from 'jpeg-js';
import { readdir, readFile, stat } from 'node:fs/promises';
import path from 'node:path';
import { PNG } from 'pngjs';
import type { Frame } from '#contract/platform/capture';

const limits = { megabytes: 50, megapixels: 50 };

export interface Picture {
  person: string;
  file: string;
}

/** Each folder in `folder` is one person, and each JPEG or PNG in that is a picture of them. */
export async function picturesIn(folder: string): Promise<Picture[]> {
  const pictures: Picture[] = [];
  for (const person of (await readdir(folder)).toSorted()) {
    const own = path.join(folder, person);
    if (person.startsWith('.') || !(await stat(own)).isDirectory()) continue;
    const names = (await readdir(own)).filter((name) => /^[^.].*\.(jpe?g|png)$/i.test(name));
    pictures.push(...names.toSorted().map((name) => ({ person, file: path.join(own, name) })));
  }
  return pictures;
}

export async function readPicture(file: string): Promise<Frame> {
  if ((await stat(file)).size > limits.megabytes * 2 ** 20)
    throw new Error(`it is over ${limits.megabytes} MB`);
  const bytes = await readFile(file);
  const { type, width, height } = imageSize(bytes);
  if (type !== 'jpg' && type !== 'png') throw new Error('it is neither a JPEG nor a PNG');
  if (width * height > limits.megapixels * 1e6)
    throw new Error(`it has over ${limits.megapixels} megapixels`);
  const decoded =
    type === 'png'
      ? PNG.sync.read(bytes)
      : jpeg.decode(bytes, { useTArray: true, maxMemoryUsageInMB: 2048 });
  return { width: decoded.width, height: decoded.height, pixels: decoded.data };
}
