import { useEffect, useMemo, useRef, type ReactNode } from 'react';
import Markdown, { type Components } from 'react-markdown';
import rehypeSlug from 'rehype-slug';
import remarkGfm from 'remark-gfm';
import styles from './Manual.module.css';
import { pictureAt, textAt, type Place } from './pages.ts';

interface Props {
  place: Place;
  onFollow: (place: Place) => void;
}

/** A heading's id must not be taken for one of the screen behind. */
const prefix = 'manual-';

function componentsFor({ place, onFollow }: Props): Components {
  return {
    a({ href = '', children }) {
      const target = new URL(href, place);
      // The window opens nothing outside itself, so the reader is given the address to copy.
      if (!textAt(target))
        return (
          <>
            {children}
            {target.protocol === 'https:' && children !== href && ` (${href})`}
          </>
        );
      return (
        <a
          href={href}
          onClick={(event) => {
            event.preventDefault();
            onFollow(target);
          }}
        >
          {children}
        </a>
      );
    },
    img: ({ src = '', alt }) => <img src={pictureAt(new URL(src, place))} alt={alt} />,
  };
}

export function ManualPage({ place, onFollow }: Props): ReactNode {
  const article = useRef<HTMLElement>(null);
  const components = useMemo(() => componentsFor({ place, onFollow }), [place, onFollow]);

  useEffect(() => {
    const heading = document.getElementById(prefix + place.hash.slice(1));
    if (heading) heading.scrollIntoView();
    else article.current?.scrollTo(0, 0);
    article.current?.focus({ preventScroll: true, focusVisible: false });
  }, [place]);

  return (
    <article ref={article} className={styles.page} lang="en" tabIndex={0}>
      <Markdown
        remarkPlugins={[remarkGfm]}
        rehypePlugins={[[rehypeSlug, { prefix }]]}
        components={components}
      >
        {textAt(place)}
      </Markdown>
    </article>
  );
}
