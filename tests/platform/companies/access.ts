export const whoMayCall = {
  'needs no credential': 'companies.lookUp companies.handshake',
  '1 2 3 4 5 6 7 8 9 10': 'companies.settings companies.languages',
  '1 2 10': `companies.saveSettings companies.saveCompany companies.saveSessionSettings
    companies.saveLanguages`,
};

export const furnish = () => ({ values: { languages: ['en'], defaultLanguage: 'en' } });
