import type { ComponentType, ReactNode } from 'react';
import { useSearchParams } from 'react-router-dom';
import { companies } from '#contract/platform/companies';
import { t, useMay, useOperation } from '#renderer/core';
import { Loaded, Page, TabLinks } from '#renderer/ui';
import { CompanyForm, LanguagesForm } from './general-forms.tsx';
import { BadgeRulesForm, SelfServiceForm, SessionsForm, SignInRulesForm } from './rule-forms.tsx';

const forms = {
  company: CompanyForm,
  signIn: SignInRulesForm,
  sessions: SessionsForm,
  badges: BadgeRulesForm,
  selfService: SelfServiceForm,
  languages: LanguagesForm,
};

type FormTab = keyof typeof forms;

export interface SettingsExtensions {
  /** What higher features put under a tab's own form. */
  cards: Partial<Record<FormTab, ComponentType[]>>;
  /** The tab that only whoever runs the installation has. */
  BackupsTab: ComponentType;
}

const formTabs = Object.keys(forms) as FormTab[];

function FormWithCards({
  tab,
  cards = [],
}: {
  tab: FormTab;
  cards: ComponentType[] | undefined;
}): ReactNode {
  const settings = useOperation(companies.settings, {});
  const Form = forms[tab];
  return (
    <>
      <Loaded query={settings}>{(loaded) => <Form settings={loaded} />}</Loaded>
      {cards.map((Card, index) => (
        <Card key={index} />
      ))}
    </>
  );
}

export default function SettingsPage({ cards, BackupsTab }: SettingsExtensions): ReactNode {
  const [params] = useSearchParams();
  const tabs = useMay()('installation.manage') ? [...formTabs, 'backups' as const] : formTabs;
  const current = tabs.find((tab) => tab === params.get('tab')) ?? 'company';
  return (
    <Page title={t('settings.title')} summary={t('settings.summary')} isNarrow>
      <TabLinks
        label={t('settings.title')}
        tabs={tabs.map((tab) => ({
          label: t(`settings.tabs.${tab}`),
          to: `?tab=${tab}`,
          isCurrent: tab === current,
        }))}
      />
      {current === 'backups' ? (
        <BackupsTab />
      ) : (
        <FormWithCards tab={current} cards={cards[current]} />
      )}
    </Page>
  );
}
