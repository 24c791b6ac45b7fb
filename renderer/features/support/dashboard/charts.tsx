import {
  ArcElement,
  BarController,
  BarElement,
  CategoryScale,
  Chart,
  DoughnutController,
  LinearScale,
  Tooltip,
} from 'chart.js';
import { useSyncExternalStore, type ReactNode } from 'react';
import { Bar, Doughnut } from 'react-chartjs-2';
import { formatNumber, t } from '#renderer/core';
import { Stack } from '#renderer/ui';
import styles from './Dashboard.module.css';

Chart.register(
  ArcElement,
  BarController,
  BarElement,
  CategoryScale,
  DoughnutController,
  LinearScale,
  Tooltip,
);
Chart.defaults.font.family = 'Inter Variable';

const darkScheme = matchMedia('(prefers-color-scheme: dark)');

function onSchemeChange(listener: () => void): () => void {
  darkScheme.addEventListener('change', listener);
  return () => darkScheme.removeEventListener('change', listener);
}

/** A canvas cannot use CSS, so the tokens are read off the page, again at each change of theme. */
function useColours(): (token: string) => string {
  useSyncExternalStore(onSchemeChange, () => darkScheme.matches);
  return (token) => {
    const probe = document.body.appendChild(document.createElement('i'));
    probe.style.color = `var(${token})`;
    const { color } = getComputedStyle(probe);
    probe.remove();
    return color;
  };
}

const seriesCount = 6;
const seriesToken = (index: number): string => `--series-${(index % seriesCount) + 1}`;
const steady = { animation: false, maintainAspectRatio: false } as const;

export interface Slice {
  label: string;
  count: number;
}

/** Also the chart's text equivalent. */
function Legend({
  slices,
  isInline,
}: {
  slices: (Slice & { token: string })[];
  isInline?: true;
}): ReactNode {
  return (
    <ul className={styles.legend} data-inline={isInline}>
      {slices.map(({ label, count, token }) => (
        <li key={label}>
          <i style={{ background: `var(${token})` }} />
          {label} <b>{formatNumber(count)}</b>
        </li>
      ))}
    </ul>
  );
}

/** Past the number of colours, the smallest share one slice that names them all. */
function withinColours(slices: Slice[]): Slice[] {
  if (slices.length <= seriesCount) return slices;
  const largest = slices.toSorted((one, other) => other.count - one.count);
  const rest = largest.splice(seriesCount - 1);
  const count = rest.reduce((sum, slice) => sum + slice.count, 0);
  return [...largest, { label: rest.map(({ label }) => label).join(', '), count }];
}

export function Donut({ label, slices }: { label: string; slices: Slice[] }): ReactNode {
  const colour = useColours();
  const coloured = withinColours(slices).map((slice, index) => ({
    ...slice,
    token: seriesToken(index),
  }));
  const dataset = {
    data: coloured.map(({ count }) => count),
    backgroundColor: coloured.map(({ token }) => colour(token)),
    borderColor: colour('--surface'),
    borderWidth: slices.length > 1 ? 2 : 0,
  };
  return (
    <Stack>
      <div className={styles.donut}>
        <Doughnut
          aria-label={label}
          data={{ labels: coloured.map((slice) => slice.label), datasets: [dataset] }}
          options={{ ...steady, cutout: '68%' }}
        />
      </div>
      <Legend slices={coloured} />
    </Stack>
  );
}

const dayLabel = (day: string): string =>
  new Date(day).toLocaleDateString('en-US', { month: 'short', day: 'numeric', timeZone: 'UTC' });

export function SignInBars({
  days,
}: {
  days: { day: string; succeeded: number; refused: number }[];
}): ReactNode {
  const colour = useColours();
  const series = (['succeeded', 'refused'] as const).map((name) => ({
    label: t(`dashboard.${name}`),
    token: name === 'refused' ? '--series-refused' : seriesToken(0),
    data: days.map((day) => day[name]),
    count: days.reduce((sum, day) => sum + day[name], 0),
  }));
  const datasets = series.map(({ label, token, data }) => ({
    label,
    data,
    backgroundColor: colour(token),
    borderRadius: 3,
    maxBarThickness: 28,
  }));
  const ticks = { color: colour('--text-muted'), precision: 0, maxRotation: 0 };
  const axis = { stacked: true, ticks, border: { display: false } };
  const inWords = days
    .filter(({ succeeded, refused }) => succeeded + refused > 0)
    .map((day) => t('dashboard.dayInWords', { ...day, day: dayLabel(day.day) }));
  return (
    <Stack>
      <div className={styles.bars}>
        <Bar
          aria-label={[t('dashboard.signIns'), ...inWords].join('. ')}
          data={{ labels: days.map(({ day }) => dayLabel(day)), datasets }}
          options={{
            ...steady,
            interaction: { mode: 'index', intersect: false },
            scales: {
              x: { ...axis, grid: { display: false } },
              y: {
                ...axis,
                grid: { color: colour('--line') },
                ticks: { ...ticks, maxTicksLimit: 5 },
              },
            },
          }}
        />
      </div>
      <Legend slices={series} isInline />
    </Stack>
  );
}
