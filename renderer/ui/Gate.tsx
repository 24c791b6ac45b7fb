import type { CSSProperties, ReactNode } from 'react';
import { desktop } from '#contract/hosting/desktop';
import { noBranding, textColourOn, type Branding } from '#contract/platform/branding';
import { t, useBranding, useCall, useConsoleState } from '#renderer/core';
import mark from '../../assets/icons/lanyard.svg';
import { Button } from './Button.tsx';
import styles from './Gate.module.css';
import { Note, Row } from './Layout.tsx';

/** The tokens that a company's colours replace. Links and focus rings keep Lanyard's, which are sure to show. */
export function brandColours({ primaryColor, secondaryColor }: Branding): CSSProperties {
  return {
    ...(primaryColor && {
      '--accent': primaryColor,
      '--accent-hover': primaryColor,
      '--on-accent': textColourOn(primaryColor),
    }),
    ...(secondaryColor && {
      '--brand': secondaryColor,
      '--on-brand': textColourOn(secondaryColor),
    }),
  } as CSSProperties;
}

export function Brand({
  hidesName,
  branding: { logo, favicon } = noBranding,
}: {
  hidesName?: boolean;
  branding?: Branding;
}): ReactNode {
  if (logo && !hidesName) return <img className={styles.logo} src={logo} alt={t('shell.logo')} />;
  return (
    <span className={styles.brand}>
      <img src={favicon ?? mark} width={28} height={28} alt={hidesName ? t('product') : ''} />
      {!hidesName && t('product')}
    </span>
  );
}

export function LanguagePicker(): ReactNode {
  const call = useCall();
  const { language: current, languages, stage } = useConsoleState();
  if (languages.length < 2 || stage.name === 'locked') return null;
  return (
    <div className={styles.footer}>
      <Row gap={1}>
        {languages
          .filter((language) => language !== current)
          .map((language) => (
            <Button
              key={language}
              variant="quiet"
              isSmall
              lang={language}
              onPress={() => void call(desktop.setLanguage, { language })}
            >
              {t(`shell.languages.${language}`)}
            </Button>
          ))}
        {current !== 'en' && <Note>{t('shell.machineTranslated')}</Note>}
      </Row>
    </div>
  );
}

interface FrameProps {
  branding: Branding;
  isWide?: boolean | undefined;
  footer?: ReactNode;
  children: ReactNode;
}

/** The Branding page draws its preview with this too. */
export function GateFrame({ branding, isWide, footer, children }: FrameProps): ReactNode {
  const { background, backgroundColor, displayMessage, logo } = branding;
  // Nothing is sure to be readable on a company's own backdrop, so the mark moves into the card.
  const isMarkInside = Boolean(background ?? backgroundColor ?? logo);
  const backdrop = {
    backgroundColor: backgroundColor ?? undefined,
    backgroundImage: background ? `url("${background}")` : undefined,
  };
  return (
    <div className={styles.gate} style={{ ...brandColours(branding), ...backdrop }}>
      {!isMarkInside && <Brand branding={branding} />}
      <div className={styles.panel} data-wide={isWide || undefined}>
        {isMarkInside && <Brand branding={branding} />}
        {children}
        {displayMessage && <p className={styles.message}>{displayMessage}</p>}
      </div>
      {footer}
    </div>
  );
}

interface GateProps {
  title: string;
  summary?: ReactNode;
  footer?: ReactNode;
  isWide?: boolean;
  children?: ReactNode;
}

/** The frame of every screen that stands outside the shell. */
export function Gate({ title, summary, footer, isWide, children }: GateProps): ReactNode {
  const below = (
    <>
      {footer && <div className={styles.footer}>{footer}</div>}
      <LanguagePicker />
    </>
  );
  return (
    <main className={styles.screen}>
      <GateFrame branding={useBranding()} isWide={isWide} footer={below}>
        <header>
          <h1>{title}</h1>
          {summary && <p>{summary}</p>}
        </header>
        {children}
      </GateFrame>
    </main>
  );
}
