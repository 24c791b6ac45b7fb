import { Fragment, type CSSProperties, type ReactNode } from 'react';
import styles from './Layout.module.css';

interface Spaced {
  /** In steps of the 4 px grid. */
  gap?: number;
  children: ReactNode;
}

const spacing = (gap: number): CSSProperties => ({ '--gap': `${gap * 4}px` }) as CSSProperties;

export function Stack({ gap = 4, children }: Spaced): ReactNode {
  return (
    <div className={styles.stack} style={spacing(gap)}>
      {children}
    </div>
  );
}

export function Row({
  gap = 2,
  justify,
  children,
}: Spaced & { justify?: 'end' | 'between' | 'center' }): ReactNode {
  return (
    <div className={styles.row} data-justify={justify} style={spacing(gap)}>
      {children}
    </div>
  );
}

export function Columns({ children }: { children: ReactNode }): ReactNode {
  return <div className={styles.columns}>{children}</div>;
}

type TextStyle = 'muted' | 'small' | 'strong' | 'number';

export function Text({
  children,
  ...wanted
}: Partial<Record<TextStyle, boolean>> & { children: ReactNode }): ReactNode {
  const classes = Object.entries(wanted).map(([name, isOn]) => (isOn ? styles[name] : ''));
  return <span className={classes.join(' ')}>{children}</span>;
}

/** A small, quiet line. */
export const Note = ({ children }: { children: ReactNode }): ReactNode => (
  <Text muted small>
    {children}
  </Text>
);

/** A line with a smaller, quieter one under it. */
export function TwoLines({
  note,
  strong = false,
  children,
}: {
  note: ReactNode;
  strong?: boolean;
  children: ReactNode;
}): ReactNode {
  return (
    <Stack gap={0}>
      <Text strong={strong}>{children}</Text>
      {note && <Note>{note}</Note>}
    </Stack>
  );
}

export function Details({ items }: { items: [label: string, value: ReactNode][] }): ReactNode {
  return (
    <dl className={styles.details}>
      {items.map(([label, value]) => (
        <Fragment key={label}>
          <dt>{label}</dt>
          <dd>{value || <Text muted>—</Text>}</dd>
        </Fragment>
      ))}
    </dl>
  );
}
