import type { ComponentType, ReactNode } from 'react';
import { useSearchParams } from 'react-router-dom';
import { companies } from '../../../contract/companies/index.ts';
import { t, useOperation } from '../../core/index.ts';
import { Loaded, Page, TabLinks } from '../../ui/index.ts';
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

type Tab = keyof typeof forms;

/** Cards that higher features put under a tab's own form. */
export type SettingsExtensions = Partial<Record<Tab, ComponentType[]>>;

const tabs = Object.keys(forms) as Tab[];

export function SettingsPage({ extensions }: { extensions: SettingsExtensions }): ReactNode {
  const settings = useOperation(companies.settings, {});
  const [params] = useSearchParams();
  const current = tabs.find((tab) => tab === params.get('tab')) ?? 'company';
  const Form = forms[current];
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
      <Loaded query={settings}>{(loaded) => <Form settings={loaded} />}</Loaded>
      {extensions[current]?.map((Card, index) => (
        <Card key={index} />
      ))}
    </Page>
  );
}
