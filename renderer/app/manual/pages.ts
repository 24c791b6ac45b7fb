// The manual is part of the console, so that it opens with no network and no service.
const texts = import.meta.glob<string>(
  ['../../../docs/**/*.md', '../../../{CHANGELOG,SECURITY}.md'],
  {
    query: '?raw',
    import: 'default',
    eager: true,
  },
);
const pictures = import.meta.glob<string>('../../../docs/pictures/*', {
  query: '?url',
  import: 'default',
  eager: true,
});

/** A place in the manual. Its path is that of the file in the project. */
export type Place = URL;

export const contents: Place = new URL('file:///docs/README.md');

export const textAt = ({ protocol, pathname }: Place): string | undefined =>
  protocol === contents.protocol ? texts[`../../..${pathname}`] : undefined;

export const pictureAt = ({ pathname }: Place): string | undefined =>
  pictures[`../../..${pathname}`];
