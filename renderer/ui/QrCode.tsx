import { create } from 'qrcode';
import { useMemo, type ReactNode } from 'react';
import styles from './Prompt.module.css';

const margin = 4;

/** Black on white in either theme, since some cameras read nothing else. */
export function QrCode({ payload, label }: { payload: string; label: string }): ReactNode {
  const { size, squares } = useMemo(() => {
    const { modules } = create(payload, { errorCorrectionLevel: 'M' });
    const dark = [...modules.data.keys()].filter((index) => modules.data[index]);
    const square = (index: number): string =>
      `M${(index % modules.size) + margin} ${Math.floor(index / modules.size) + margin}h1v1h-1z`;
    return { size: modules.size + 2 * margin, squares: dark.map(square).join('') };
  }, [payload]);
  return (
    <svg
      className={styles.qrCode}
      role="img"
      aria-label={label}
      viewBox={`0 0 ${size} ${size}`}
      shapeRendering="crispEdges"
    >
      <path d={squares} />
    </svg>
  );
}
