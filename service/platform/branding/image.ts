import { imageSize } from 'image-size';
import { largestImages, type ImageName } from '#contract/platform/branding';
import { invalidFields, message, type Details } from '#contract/platform/core';

/** A small file can claim a vast size, and take the memory of every console that draws it. */
const mostPixelsOnASide = 6000;

/** In hex. A JPEG may carry other data after its end mark, so the end is looked for anywhere. */
const kinds = [
  { type: 'image/png', start: '89504e470d0a1a0a', end: '49454e44ae426082' },
  { type: 'image/jpeg', start: 'ffd8ff', end: 'ffd9' },
];

function sizeOf(bytes: Buffer): { width: number; height: number } | undefined {
  try {
    return imageSize(bytes);
  } catch {
    return undefined;
  }
}

/** Checks a picture by what is in it, and gives it as a `data:` address. */
export function checkedImage(name: ImageName, base64: string): string {
  const refuse = (
    problem: 'imageTooLarge' | 'imageKind' | 'imageDamaged' | 'imageTooWide',
    details?: Details,
  ): Error => invalidFields({ [name]: message('fields', problem, details) });

  const bytes = Buffer.from(base64, 'base64');
  const limit = largestImages[name];
  if (bytes.length > limit)
    throw refuse('imageTooLarge', { size: Math.ceil(bytes.length / 1024), limit: limit / 1024 });
  const kind = kinds.find(({ start }) => bytes.toString('hex', 0, 8).startsWith(start));
  if (!kind) throw refuse('imageKind');
  const size = sizeOf(bytes);
  if (!size?.width || !size.height || !bytes.includes(kind.end, 0, 'hex'))
    throw refuse('imageDamaged');
  if (Math.max(size.width, size.height) > mostPixelsOnASide)
    throw refuse('imageTooWide', { limit: mostPixelsOnASide });
  return `data:${kind.type};base64,${base64}`;
}
