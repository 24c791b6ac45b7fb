import { ArrowLeft, ArrowRight, VideoOff } from 'lucide-react';
import type { ReactNode, Ref } from 'react';
import type { BodyPart, CaptureProgress } from '#contract/platform/capture';
import { t } from '#renderer/core';
import { Pill, Spinner } from '#renderer/ui';
import styles from './Capture.module.css';
import type { CaptureView } from './run-capture.ts';

/** A left hand, as its owner sees it in a mirror. */
const handOutline = `M168 300V266C152 250 140 228 134 202L112 112C107 92 130 86 136 104L152 152
  L146 58C145 38 170 37 172 56L182 138L190 40C192 20 217 22 217 42L215 138L236 56C241 37 265 43 261 63
  L244 172C243 186 250 190 259 181L283 158C299 143 317 161 304 178L264 236C256 248 246 258 236 266V300`;

function Outline({ part }: { part: BodyPart }): ReactNode {
  return (
    <svg className={styles.outline} viewBox="0 0 400 300" data-part={part} aria-hidden>
      {part === 'face' ? <ellipse cx="200" cy="146" rx="82" ry="108" /> : <path d={handOutline} />}
    </svg>
  );
}

function instruction(parts: BodyPart[], progress: CaptureProgress | undefined): string {
  const [part = 'face', eitherHand] = parts;
  const show = t(`capture.show.${eitherHand ? 'palm' : part}`);
  if (!progress) return show;
  if (progress.step === 'turning') return t(`capture.turn.${progress.turn}`);
  if (progress.step !== 'sampling') return t('capture.checking');
  const finding = progress.finding ?? 'holdStill';
  if (finding === 'noFace' || finding === 'noHand') return show;
  return finding === 'otherHand' ? t('capture.otherHand') : t(`capture.findings.${finding}`);
}

interface ViewfinderProps {
  view: CaptureView;
  isOff: boolean;
  videoRef: Ref<HTMLVideoElement>;
}

export function Viewfinder({ view, isOff, videoRef }: ViewfinderProps): ReactNode {
  const { begun, camera, progress } = view;
  const isOn = !isOff && begun && camera;
  const turn = progress?.step === 'turning' && progress.turn;
  const Arrow = turn === 'left' ? ArrowLeft : ArrowRight;
  const isGood = progress && (progress.step !== 'sampling' || !progress.finding);
  // The outline is drawn to the box's height, so the box must have the camera's shape.
  const aspectRatio = isOn
    ? camera.stream.getVideoTracks()[0]?.getSettings().aspectRatio
    : undefined;
  return (
    <div>
      <div
        className={styles.viewfinder}
        style={{ aspectRatio }}
        data-good={isGood || undefined}
        data-off={isOff || undefined}
      >
        <video
          ref={videoRef}
          autoPlay
          muted
          playsInline
          disablePictureInPicture
          aria-label={t('capture.preview')}
        />
        {isOn && <Outline part={begun.parts[0] ?? 'face'} />}
        {isOn && turn && turn !== 'centre' && (
          <Arrow className={styles.arrow} data-turn={turn} size={40} aria-hidden />
        )}
        {isOn && (camera.isSimulated || begun.isSimulated) && (
          <span className={styles.label}>
            <Pill tone="caution">{t('capture.simulated')}</Pill>
          </span>
        )}
        {!isOn && (
          <span className={styles.idle}>
            {isOff ? <VideoOff size={24} aria-hidden /> : <Spinner />}
          </span>
        )}
      </div>
      {!isOff && (
        <div className={styles.instruction}>
          <strong role="status">
            {isOn ? instruction(begun.parts, progress) : t('capture.starting')}
          </strong>
          {progress && progress.needed > 1 && <span>{t('capture.taken', progress)}</span>}
        </div>
      )}
    </div>
  );
}
